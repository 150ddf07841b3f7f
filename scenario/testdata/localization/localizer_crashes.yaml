# Initial poses that went to a dead localizer's subscription do not count against its successor.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: crash_localizer, seconds: 18}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2], at: [22, 23]}, {count: 4}]
