# A wrong pose is known while parked, and mended only once a goal comes, before the robot sets off.
start: [3, 3, 0]
events:
  - {do: mislocalize, offset: [2, 0, 0]}
  - {at: 10, do: goal, pose: [16, 3, 0]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, at: [10, 10.3]}, {count: 1}]
  log: [{contains: Localization is lost, at: [0, 4]}]
  still: [[0, 10.5]]
