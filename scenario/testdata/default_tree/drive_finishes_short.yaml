# A controller that finishes outside the tolerance has failed, and the error gives the distance and the likely
# cause.
start: [3, 3, 0]
goal: [5, 3, 0]
events:
  - {at: 0, do: finish_short, distance: 1.0}
expect:
  result: aborted
  error_contains: [" m from", tolerance]
  calls:
    - {server: follow_path, outcome: succeeded, count: {min: 9}}
    - {server: backup, count: 8}
