# Passed poses are dropped, and the controller gets only smoothed and validated paths.
goals: [[4, 2], [5.5, 4], [3, 5]]
expect:
  result: succeeded
  recoveries: 0
  final_pose: {near: [3, 5], within: 0.25}
  checked_paths: true
  calls:
    - {server: compute_path_through_poses, at: {min: 0.05}, after: {server: is_path_valid}, gap: [0.099, 0.115]}
    - {server: compute_path_to_pose, count: 0}
