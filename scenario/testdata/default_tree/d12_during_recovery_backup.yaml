# A cancel during a recovery's backup stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 0.5, do: heal, server: compute_path_to_pose}
  - {at: 1, do: cancel}
expect:
  result: canceled
  ended_at: [1, 1.06]
  still: [{min: 1.06}]
  calls:
    - {server: backup, running_at: 1, outcome: canceled}
    - {at: {min: 1.003}, count: 0}
    - {outcome: running, count: 0}
