# Laid over the installed nav2_params.yaml. It adds a second planner and controller that can be
# told from the first, shortens the waits, and spares a small machine.
amcl:
  ros__parameters: {set_initial_pose: true, max_particles: 500, min_particles: 200, alpha1: 0.02, alpha2: 0.02, alpha3: 0.02, alpha4: 0.02}
bt_navigator:
  ros__parameters: {local_survival_delay: 1.0}
planner_server:
  ros__parameters:
    costmap_update_timeout: 10.0
    planner_plugins: [GridBased, AnyAngle]
    # Its paths end facing the way they came, not the way the goal does.
    AnyAngle: {plugin: "nav2_theta_star_planner::ThetaStarPlanner", use_final_approach_orientation: true}
controller_server:
  ros__parameters:
    controller_frequency: 10.0
    controller_plugins: [Brisk, Slow]
    Brisk:
      plugin: "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController"
      desired_linear_vel: 0.4
      max_linear_vel: 0.4
      max_angular_accel: 10.0
      rotate_to_heading_angular_vel: 1.0
    # DWB where it is installed; see robotParameters.
    Slow:
      plugin: "nav2_rotation_shim_controller::RotationShimController"
      primary_controller: "nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController"
      desired_linear_vel: 0.15
      max_linear_vel: 0.15
      max_vel_x: 0.15
      max_speed_xy: 0.15
      max_vel_theta: 1.0
      acc_lim_x: 2.5
      acc_lim_theta: 3.2
      decel_lim_x: -2.5
      decel_lim_theta: -3.2
      vx_samples: 5
      vy_samples: 1
      vtheta_samples: 9
      critics: [BaseObstacle, PathDist, GoalDist]
velocity_smoother:
  ros__parameters: {max_velocity: [0.5, 0.0, 2.0], min_velocity: [-0.5, 0.0, -2.0]}
global_costmap:
  global_costmap:
    ros__parameters: {always_send_full_costmap: false}
