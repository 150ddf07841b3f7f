# Nav2 and the navigator on the simulated TurtleBot 3. What is not here has its default.
# After an edit: docker compose restart navigator, or nav2 for the other sections.

# config/navigator.yaml lists every parameter. The trees and the web view are set in compose.yaml.
bt_navigator:
  ros__parameters:
    local_survival_delay: 5.0
    local_survival_timeout: 120.0

# Software rendering can starve the servers for longer than the usual 4 s.
lifecycle_manager_localization:
  ros__parameters:
    bond_timeout: 30.0
lifecycle_manager_navigation:
  ros__parameters:
    bond_timeout: 30.0

amcl:
  ros__parameters:
    base_frame_id: base_footprint
    set_initial_pose: true
    initial_pose: {x: -2.0, y: -0.5, yaw: 0.0}

# The first planner and the first controller are the defaults. The acceptance run swaps to the
# second of each, and tells them apart by the spacing of the plan and by the speed.
planner_server:
  ros__parameters:
    planner_plugins: [GridBased, ThetaStar]
    GridBased:
      plugin: nav2_navfn_planner::NavfnPlanner
    ThetaStar:
      plugin: nav2_theta_star_planner::ThetaStarPlanner

controller_server:
  ros__parameters:
    controller_frequency: 20.0
    failure_tolerance: 0.3
    progress_checker_plugins: [progress_checker]
    progress_checker:
      plugin: nav2_controller::SimpleProgressChecker
      required_movement_radius: 0.25
      movement_time_allowance: 15.0
    goal_checker_plugins: [goal_checker]
    goal_checker:
      plugin: nav2_controller::SimpleGoalChecker
      xy_goal_tolerance: 0.25
      yaw_goal_tolerance: 0.25
    controller_plugins: [FollowPath, Careful]
    FollowPath:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
      desired_linear_vel: 0.3
      lookahead_dist: 0.4
      rotate_to_heading_angular_vel: 1.0
      use_cost_regulated_linear_velocity_scaling: false
    Careful:
      plugin: nav2_regulated_pure_pursuit_controller::RegulatedPurePursuitController
      desired_linear_vel: 0.15
      lookahead_dist: 0.3
      rotate_to_heading_angular_vel: 0.6
      use_cost_regulated_linear_velocity_scaling: false

smoother_server:
  ros__parameters:
    smoother_plugins: [simple_smoother]
    simple_smoother:
      plugin: nav2_smoother::SimpleSmoother

behavior_server:
  ros__parameters:
    local_frame: odom
    behavior_plugins: [spin, backup, drive_on_heading, wait]
    spin: {plugin: "nav2_behaviors::Spin"}
    backup: {plugin: "nav2_behaviors::BackUp"}
    drive_on_heading: {plugin: "nav2_behaviors::DriveOnHeading"}
    wait: {plugin: "nav2_behaviors::Wait"}

# In the odom frame, so that motion without localization is still checked for collisions.
local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: odom
      rolling_window: true
      width: 3
      height: 3
      resolution: 0.05
      update_frequency: 5.0
      publish_frequency: 2.0
      always_send_full_costmap: true
      robot_radius: 0.22
      plugins: [obstacle_layer, inflation_layer]
      obstacle_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan
        scan: {topic: /scan, data_type: LaserScan, clearing: true, max_obstacle_height: 2.0}
      inflation_layer:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.6
        cost_scaling_factor: 3.0

global_costmap:
  global_costmap:
    ros__parameters:
      global_frame: map
      resolution: 0.05
      update_frequency: 1.0
      publish_frequency: 1.0
      always_send_full_costmap: true
      track_unknown_space: true
      robot_radius: 0.22
      plugins: [static_layer, obstacle_layer, inflation_layer]
      static_layer:
        plugin: nav2_costmap_2d::StaticLayer
      obstacle_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan
        scan: {topic: /scan, data_type: LaserScan, clearing: true, max_obstacle_height: 2.0}
      inflation_layer:
        plugin: nav2_costmap_2d::InflationLayer
        inflation_radius: 0.6
        cost_scaling_factor: 3.0

velocity_smoother:
  ros__parameters:
    max_velocity: [0.4, 0.0, 1.8]
    min_velocity: [-0.4, 0.0, -1.8]

collision_monitor:
  ros__parameters:
    base_frame_id: base_footprint
    cmd_vel_in_topic: cmd_vel_smoothed
    cmd_vel_out_topic: cmd_vel
    observation_sources: [scan]
    scan: {type: scan, topic: scan}
    polygons: [slow_down]
    slow_down:
      type: polygon
      action_type: approach
      footprint_topic: /local_costmap/published_footprint
      time_before_collision: 1.0
      min_points: 6
