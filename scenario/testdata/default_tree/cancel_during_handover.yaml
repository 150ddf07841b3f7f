# A cancel during the wait for the controller to accept stops the robot, and the goal that the server accepts
# late is cancelled too.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: follow_path, seconds: 1}
  - {at: 0.5, do: cancel}
expect:
  result: canceled
  ended_at: [0.5, 1.10]
  still: [{min: 0.56}]
  calls:
    - {server: follow_path, running_at: 0.5, outcome: canceled}
    - {at: {min: 0.503}, count: 0}
    - {outcome: running, count: 0}
