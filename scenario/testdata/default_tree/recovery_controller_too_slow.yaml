# A controller that takes 5 s to accept has failed. Each goal that it accepts late is cancelled before it
# drives.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: follow_path, seconds: 5}
  - {at: 90, do: heal, server: follow_path}
expect:
  result: aborted
  error_contains: follow_path
  calls:
    - {server: follow_path, each: {outcome: canceled}}
