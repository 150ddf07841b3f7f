# And tighter ones.
params: tight.params.yaml
start: [3, 3, 0]
goal: [7, 3, 2]
expect:
  result: succeeded
  recoveries: 0
  final_pose: {near: [7, 3, 2], within: 0.05, yaw_within: 0.05}
