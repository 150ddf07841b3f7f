# A localizer that is suddenly off is put right within 2 m.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: mislocalize, offset: [0, 0, 0.4]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2], at: [4, 8]}]
  recoveries: 0
