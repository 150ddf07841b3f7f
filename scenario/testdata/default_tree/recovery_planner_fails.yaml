# A planner that keeps failing gets its costmap cleared first, and then all 8 recoveries with waits between them.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: compute_path_to_pose}
expect:
  result: aborted
  min_seconds: 126
  error_contains: compute_path_to_pose
  error_lacks: [localization, spin, backup]
  not_visited: [LocalSurvivalMode]
  order: [{server: compute_path_to_pose}, {server: global_costmap/clear_entirely_global_costmap, at: {max: 0.3}}, {server: compute_path_to_pose, at: {max: 0.3}}, {server: backup}]
  calls:
    - {server: [backup, spin], count: 16, in_turn: [backup, spin]}
    - {server: backup, each: {request: {target: {x: 0.25}, speed: 0.08, time_allowance: 8}}}
    - {server: spin, each: {request: {target_yaw: 1.57, time_allowance: 8}}}
    - {server: drive_on_heading, count: 0}
