# Two rooms look alike ahead. The robot moves until it has seen enough to tell them apart.
map: near_twins.map.yaml
lidar: {field_of_view: 3.14}
start: [1.5, 1.5, 0]
goal: [4.5, 4, 0]
events:
  - {at: 2, do: carry, pose: [9.6, 2.6, 0]}
  - {at: 3, do: goal, pose: [10.2, 2.8, 0]}
expect:
  result: succeeded
  final_pose: {near: [10.2, 2.8], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2], at: {min: 8}}, {count: 1}]
  visited: [LocalSurvivalMode]
