# A goal in another frame is converted to the map's. Odometry counts from the start.
start: [3, 3, 1.5708]
events:
  - {at: 0, do: goal, pose: [2, 0, 0], frame: odom}
expect:
  result: succeeded
  final_pose: {near: [3, 5], within: 0.25}
