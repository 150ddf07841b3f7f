# A right pose among people gives no stop and no initial pose.
lidar: {noise: 0.02}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 0, do: obstacle, box: [4.0, 1.6, 4.5, 2.1]}
  - {at: 0, do: obstacle, box: [4.0, 4.0, 4.5, 4.5]}
  - {at: 0, do: obstacle, box: [4.9, 1.6, 5.4, 2.1]}
  - {at: 0, do: obstacle, box: [4.9, 4.0, 5.4, 4.5]}
  - {at: 1, do: obstacle, box: [5.8, 1.6, 6.3, 2.1]}
  - {at: 1, do: obstacle, box: [5.8, 4.0, 6.3, 4.5]}
  - {at: 1, do: obstacle, box: [6.7, 1.6, 7.2, 2.1]}
  - {at: 1, do: obstacle, box: [6.7, 4.0, 7.2, 4.5]}
  - {at: 2, do: obstacle, box: [7.6, 1.6, 8.1, 2.1]}
  - {at: 2, do: obstacle, box: [7.6, 4.0, 8.1, 4.5]}
  - {at: 2, do: obstacle, box: [8.5, 1.6, 9.0, 2.1]}
  - {at: 2, do: obstacle, box: [8.5, 4.0, 9.0, 4.5]}
  - {at: 3, do: obstacle, box: [9.4, 1.6, 9.9, 2.1]}
  - {at: 3, do: obstacle, box: [9.4, 4.0, 9.9, 4.5]}
  - {at: 3, do: obstacle, box: [10.3, 1.6, 10.8, 2.1]}
  - {at: 3, do: obstacle, box: [10.3, 4.0, 10.8, 4.5]}
  - {at: 4, do: obstacle, box: [11.2, 1.6, 11.7, 2.1]}
  - {at: 4, do: obstacle, box: [11.2, 4.0, 11.7, 4.5]}
  - {at: 4, do: obstacle, box: [12.1, 1.6, 12.6, 2.1]}
  - {at: 4, do: obstacle, box: [12.1, 4.0, 12.6, 4.5]}
  - {at: 5, do: obstacle, box: [13.0, 1.6, 13.5, 2.1]}
  - {at: 5, do: obstacle, box: [13.0, 4.0, 13.5, 4.5]}
  - {at: 5, do: obstacle, box: [13.9, 1.6, 14.4, 2.1]}
  - {at: 5, do: obstacle, box: [13.9, 4.0, 14.4, 4.5]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 0}]
  log: [{contains: Localization is lost, count: 0}]
