# goal_reached_tol and goal_reached_yaw_tol tighten what counts as there.
params: {goal_reached_tol: 0.1, goal_reached_yaw_tol: 0.1}
start: [3, 3, 0]
goal: [6, 3, 2.5]
expect:
  result: succeeded
  recoveries: 0
  final_pose: {near: [6, 3, 2.5], within: 0.1, yaw_within: 0.1}
