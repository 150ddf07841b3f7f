# A cancel during smoothing stops the robot, and the goal that the server accepts late is cancelled too.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: smooth_path, seconds: 1}
  - {at: 0.5, do: cancel}
expect:
  result: canceled
  ended_at: [0.5, 0.56]
  still: [{min: 0.56}]
  calls:
    - {server: smooth_path, running_at: 0.5, outcome: canceled}
    - {at: {min: 0.503}, count: 0}
    - {outcome: running, count: 0}
