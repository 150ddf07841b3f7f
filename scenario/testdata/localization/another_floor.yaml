# Carried to where nothing fits, the robot does not move.
params: {local_survival_timeout: 20.0}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: remove, box: [-1, -1, 25, 15]}
  - {at: 4, do: obstacle, box: [9, 4, 9.2, 9]}
  - {at: 4, do: obstacle, box: [9, 4, 12.3, 4.2]}
  - {at: 4, do: obstacle, box: [12.1, 4, 12.3, 5.5]}
  - {at: 4, do: obstacle, box: [12.1, 5.3, 15.6, 5.5]}
  - {at: 4, do: obstacle, box: [15.4, 5.3, 15.6, 9]}
  - {at: 4, do: obstacle, box: [9, 8.8, 15.6, 9]}
  - {at: 4, do: obstacle, box: [13, 7, 13.6, 7.6]}
  - {at: 4, do: carry, pose: [11, 7, 0.5]}
expect:
  result: aborted
  initial_poses: [{count: 0}]
  error_contains: [fit nowhere on the map]
  still: [{min: 6}]
  calls:
    - {server: [drive_on_heading, spin, backup], count: 0}
