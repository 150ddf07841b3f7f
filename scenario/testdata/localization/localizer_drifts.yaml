# So is one that drifts off: it is a metre out at 14 s.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: mislocalize, offset: [-2, 0, 0], over: 20}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2], at: [4, 18]}]
