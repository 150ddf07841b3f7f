# A replacement is planned at once, and all its poses are driven.
goals: [[4, 2], [6, 2]]
events: [{at: 5, do: goal, poses: [[4, 4.5], [2, 3]]}]
expect:
  goals: [{result: aborted}, {result: succeeded, min_seconds: 7}]
  final_pose: {near: [2, 3], within: 0.25}
  calls:
    - {server: compute_path_through_poses, at: [5, 5.01]}
