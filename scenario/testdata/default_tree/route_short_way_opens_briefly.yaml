# A shorter way that is free for a moment does not turn the robot round.
start: [7.5, 6.75, 0]
goal: [11.8, 6.75, 0]
events:
  - {do: obstacle, box: [10.5, 5.6, 10.8, 7.9]}
  - {at: 4, do: clear_obstacles}
  - {at: 4.8, do: obstacle, box: [10.5, 5.6, 10.8, 7.9]}
expect:
  result: succeeded
  calls:
    - {server: follow_path, at: [4, 4.8], count: 0}
