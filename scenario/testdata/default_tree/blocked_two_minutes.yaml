# It outlasts a door that is blocked for two minutes, and goes on within 2 s.
start: [3, 5, 1.57]
goal: [3, 11, 1.57]
events:
  - {at: 4, do: obstacle, box: [2.7, 8.9, 3.4, 9.3]}
  - {at: 129, do: clear_obstacles}
expect:
  result: succeeded
  calls:
    - {server: follow_path, at: [129, 131]}
