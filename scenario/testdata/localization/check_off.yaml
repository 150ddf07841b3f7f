# With check_localization false the scans are not asked.
params: {check_localization: false}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: mislocalize, offset: [1.2, 0, 0]}
expect:
  result: succeeded
  final_pose: {near: [14.6, 3], within: 0.2}
  initial_poses: [{count: 0}]
  log: [{contains: Localization is lost, count: 0}]
