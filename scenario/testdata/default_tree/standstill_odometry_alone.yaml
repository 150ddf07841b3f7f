# Odometry stops in mid-drive, and with it the whole chain. Path following ends and nothing else moves.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_odometry}
  - {at: 14, do: restore_odometry}
expect:
  result: succeeded
  still: [[5.2, 14]]
  calls:
    - server: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap]
      count: 0
