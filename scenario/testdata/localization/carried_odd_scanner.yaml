# The same with a noisy scanner that hangs upside down at a corner and sees half a circle, and odometry that drifts.
lidar: {pose: [0.15, -0.1, 0.8], upside_down: true, field_of_view: 3.14, noise: 0.02}
odometry_drift: 0.03
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: carry, pose: [19, 10, 2]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2]}]
