# A round trip is driven in full, though the controller finishes whenever the robot is at a path's end.
start: [3, 3, 0]
goals: [[6, 3, 0], [5.5, 1, 0], [3, 3, 0]]
events: [{do: goal_checker, distance: 0.25}]
expect:
  result: succeeded
  recoveries: 0
  min_seconds: 11
  final_pose: {near: [3, 3], within: 0.26}
  calls:
    - server: [compute_path_through_poses, smooth_path, is_path_valid]
      in_turn: [compute_path_through_poses, smooth_path, is_path_valid]
    - {server: compute_path_through_poses, at: {min: 0.05}, after: {server: is_path_valid}, gap: [0.099, 0.115]}
    - {server: compute_path_to_pose, count: 0}
