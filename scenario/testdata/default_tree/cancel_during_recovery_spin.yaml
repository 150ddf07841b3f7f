# A cancel during a recovery's spin stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: follow_path}
  - {at: 2.9, do: heal, server: follow_path}
  - {at: 6, do: cancel}
expect:
  result: canceled
  ended_at: [6, 6.06]
  still: [{min: 6.06}]
  calls:
    - {server: spin, running_at: 6, outcome: canceled}
    - {at: {min: 6.003}, count: 0}
    - {outcome: running, count: 0}
