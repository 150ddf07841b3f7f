# A glitch that puts the pose on the goal is no arrival.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: mislocalize, offset: [11, 0, 0], seconds: 0.5}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
