# No motion can help, so the goal is aborted at once.
start: [3, 3, 0]
goal: [60, 3, 0]
expect:
  result: aborted
  max_seconds: 1
  error_contains: outside the map
  still: [{min: 0}]
