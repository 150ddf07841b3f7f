# A cancel during a recovery's spin stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 0.5, do: heal, server: compute_path_to_pose}
  - {at: 3.6, do: cancel}
expect:
  result: canceled
  ended_at: [3.6, 3.66]
  still: [{min: 3.66}]
  calls:
    - {server: spin, running_at: 3.6, outcome: canceled}
    - {at: {min: 3.603}, count: 0}
    - {outcome: running, count: 0}
