# Clearing the local costmap is remedy enough for a moment's failure.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: fail, server: follow_path}
  - {at: 2.06, do: heal, server: follow_path}
expect:
  result: succeeded
  recoveries: 1
  calls:
    - {server: [spin, backup, drive_on_heading], count: 0}
    - {server: local_costmap/clear_entirely_local_costmap, count: 1}
