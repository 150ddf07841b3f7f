# The controller fails in mid-drive and works again during the first recovery.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: fail, server: follow_path}
  - {at: 8, do: heal, server: follow_path}
expect:
  result: succeeded
  error_code: 0
  order: [{server: local_costmap/clear_entirely_local_costmap}, {server: global_costmap/clear_entirely_global_costmap}, {server: backup}, {server: spin}]
  calls:
    - {server: [backup, spin], count: 2}
