# A cancel during following stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2.1, do: cancel}
expect:
  result: canceled
  ended_at: [2.1, 2.16]
  still: [{min: 2.16}]
  calls:
    - {server: follow_path, running_at: 2.1, outcome: canceled}
    - {at: {min: 2.103}, count: 0}
    - {outcome: running, count: 0}
