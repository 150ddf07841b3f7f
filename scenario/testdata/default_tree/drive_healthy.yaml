# A healthy run replans 0.2 s after each plan was validated, and needs no recovery.
start: [2, 2, 0]
goal: [21.5, 11.5, 1.57]
expect:
  result: succeeded
  error_code: 0
  recoveries: 0
  max_seconds: 60
  final_pose: {near: [21.5, 11.5], within: 0.25}
  checked_paths: true
  calls:
    - {server: compute_path_to_pose, at: {min: 0.1}, count: {min: 200}, after: {server: is_path_valid}, gap: [0.199, 0.215]}
    - server: [compute_path_to_pose, smooth_path, is_path_valid]
      in_turn: [compute_path_to_pose, smooth_path, is_path_valid]
    - {server: compute_path_to_pose, each: {request: {planner_id: GridBased, goal: {pose: {position: {x: 21.5, y: 11.5}}}}}}
    - server: smooth_path
      each: {request: {smoother_id: simple_smoother, max_smoothing_duration: 1.0, check_for_collisions: false}}
    - {server: follow_path, count: {min: 200}, each: {request: {controller_id: FollowPath, path: {end: [21.5, 11.5]}}}}
    - {server: [spin, backup, drive_on_heading, wait], count: 0}
    - {outcome: running, count: 0}
  not_visited: [NavigationRecovery, LocalSurvivalMode]
