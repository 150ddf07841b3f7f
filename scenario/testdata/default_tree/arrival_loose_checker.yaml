# The robot's goal checker sets the tolerances, looser ones too.
params: loose.params.yaml
start: [3, 3, 0]
goal: [7, 3, 2]
expect:
  result: succeeded
  recoveries: 0
  final_pose: {near: [6.52, 3, 2], within: 0.1, yaw_within: 0.3}
