# Replanning leads round something that comes to block the way.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 1, do: obstacle, box: [5, 2.2, 5.4, 3.8]}
expect:
  result: succeeded
  recoveries: 0
  min_seconds: 9
  checked_paths: true
