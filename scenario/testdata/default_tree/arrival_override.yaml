# The navigator's own two parameters override the checker.
params: [tight.params.yaml, {goal_reached_tol: 1.0, goal_reached_yaw_tol: 0.0}]
start: [3, 3, 0]
goal: [7, 3, 2]
expect:
  result: succeeded
  final_pose: {near: [6, 3, 0], within: 0.1, yaw_within: 0.3}
