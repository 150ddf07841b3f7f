# No pose is given within 10 s of a new map.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 2, do: republish_map}
  - {at: 4, do: carry, pose: [19, 10, 2]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, at: [12, 12.5]}, {count: 1}]
