# A goal that only asks for another heading is turned to.
params: loose.params.yaml
start: [3, 3, 0]
goal: [3, 3, 2]
expect:
  result: succeeded
  final_pose: {near: [3, 3, 2], within: 0.1, yaw_within: 0.3}
