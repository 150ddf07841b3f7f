controller_server:
  ros__parameters:
    goal_checker_plugins: [checker]
    checker: {plugin: "acme::DockingGoalChecker", xy_goal_tolerance: 0.25}
