# Not if the user has set the tolerance. The error gives the distance.
params: {goal_reached_tol: 0.1}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: obstacle, box: [6.95, 2, 8, 4]}
expect:
  result: aborted
  error_contains: [m from the goal, tolerance of 0.10 m]
