# A cancel during a recovery's backup stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: follow_path}
  - {at: 2.9, do: heal, server: follow_path}
  - {at: 3, do: cancel}
expect:
  result: canceled
  ended_at: [3, 3.06]
  still: [{min: 3.06}]
  calls:
    - {server: backup, running_at: 3, outcome: canceled}
    - {at: {min: 3.003}, count: 0}
    - {outcome: running, count: 0}
