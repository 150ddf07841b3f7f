# The planner fails in mid-drive and works again during the second recovery.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: fail, server: compute_path_to_pose}
  - {at: 8, do: heal, server: compute_path_to_pose}
expect:
  result: succeeded
  error_code: 0
  calls:
    - server: [local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap, backup, spin]
      count: 8
      in_turn: [local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap, backup, spin]
    - {server: drive_on_heading, count: 0}
