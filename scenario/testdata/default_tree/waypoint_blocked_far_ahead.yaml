# A pose that cannot be reached yet does not stop the robot on its way there.
start: [2, 3, 0]
goals: [[6, 3, 0], [9.5, 3, 0], [12, 3, 0], [15, 3, 0]]
events:
  - {do: obstacle, box: [11, 2, 13, 4]}
  - {at: 14, do: clear_obstacles}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 32
  moving: [[1, 1.1], [7, 7.1], [13, 13.1]]
