# A cancel during validation stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: is_path_valid, seconds: 1}
  - {at: 0.5, do: cancel}
expect:
  result: canceled
  ended_at: [0.5, 0.56]
  still: [{min: 0.56}]
  calls:
    - {server: is_path_valid, running_at: 0.5}
    - {at: {min: 0.503}, count: 0}
    - {outcome: running, count: 0}
