# With no transform ever, the goal ends at once and the error names what is missing.
localized: false
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: aborted
  max_seconds: 0.05
  error_contains: [map, base_link]
  calls:
    - {count: 0}
