# One that stays free does.
start: [7.5, 6.75, 0]
goal: [11.8, 6.75, 0]
events:
  - {do: obstacle, box: [10.5, 5.6, 10.8, 7.9]}
  - {at: 2, do: clear_obstacles}
expect:
  result: succeeded
  max_seconds: 18
