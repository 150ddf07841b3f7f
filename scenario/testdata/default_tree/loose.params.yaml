controller_server:
  ros__parameters:
    goal_checker_plugins: [checker]
    checker: {plugin: "nav2_controller::SimpleGoalChecker", xy_goal_tolerance: 0.5, yaw_goal_tolerance: 0.3}
