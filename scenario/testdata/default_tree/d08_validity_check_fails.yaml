# With localization fine, a failing validity check gets 9 attempts with 8 recoveries between them, and no
# survival motion.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: is_path_valid}
expect:
  result: aborted
  error_contains: is_path_valid
  error_lacks: [localization, spin, backup]
  calls:
    - {server: is_path_valid, count: 9}
    - server: [local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap, backup, spin]
      count: 32
      in_turn: [local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap, backup, spin]
    - {server: backup, each: {request: {target: {x: 0.25}, speed: 0.08, time_allowance: 8}}}
    - {server: spin, each: {request: {target_yaw: 1.57, time_allowance: 8}}}
    - {server: drive_on_heading, count: 0}
  not_visited: [LocalSurvivalMode]
