# Laid over the installed nav2_params.yaml: two planners and two controllers that can be told apart.
planner_server:
  ros__parameters:
    planner_plugins: [GridBased, AnyAngle]
    # Its paths end facing the way they came, not the way the goal does.
    AnyAngle: {plugin: "nav2_theta_star_planner::ThetaStarPlanner", use_final_approach_orientation: true}
controller_server:
  ros__parameters:
    controller_plugins: [Brisk, Slow]
    # Lyrical renamed desired_linear_vel.
    Brisk:
      plugin: "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController"
      desired_linear_vel: 0.4
      max_linear_vel: 0.4
      max_angular_accel: 10.0
      rotate_to_heading_angular_vel: 1.0
    Slow:
      plugin: "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController"
      desired_linear_vel: 0.15
      max_linear_vel: 0.15
velocity_smoother:
  ros__parameters: {max_velocity: [0.5, 0.0, 2.0], min_velocity: [-0.5, 0.0, -2.0]}
