controller_server:
  ros__parameters:
    goal_checker_plugins: [checker]
    checker: {plugin: "nav2_controller::StoppedGoalChecker", xy_goal_tolerance: 0.25, yaw_goal_tolerance: 0.25, trans_stopped_velocity: 0.05, rot_stopped_velocity: 0.05}
