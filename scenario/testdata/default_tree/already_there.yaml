# A robot that is already at the goal calls no server, whatever its heading.
start: [3, 3, 0]
goal: [3.1, 3.1, 2]
expect:
  result: succeeded
  max_seconds: 0.05
  calls:
    - {count: 0}
