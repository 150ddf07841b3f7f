# Nor does a map whose racks and pallets have moved.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {do: remove, box: [6, 4, 19, 9.5]}
  - {do: remove, box: [6, 0.2, 18, 1.5]}
  - {do: obstacle, box: [5, 5.5, 12, 6.3]}
  - {do: obstacle, box: [13, 4.2, 17, 5]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 0}]
  log: [{contains: Localization is lost, count: 0}]
