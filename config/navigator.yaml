# The navigator's parameters, at their defaults. None is required: an unchanged nav2_params.yaml
# configures it too. A change made with `ros2 param set` applies from the next goal,
# unless the parameter is read at configure.
#
# A commented-out value is taken from the other servers' sections of the same file when they
# are there, so that the navigator agrees with the robot. The values in use are logged.
bt_navigator:
  ros__parameters:
    global_frame: map
    robot_base_frame: base_link
    # local_frame: odom                  # the behavior server's, or the local costmap's
    odom_topic: odom

    # Trees: a file, or the id of a tree in bt_search_directories. Empty means the built-in one.
    default_nav_to_pose_bt_xml: ""
    default_nav_through_poses_bt_xml: ""
    # bt_search_directories: [/path/to/trees]

    # Arriving. Unless these are set, the robot's own goal checker decides.
    # goal_reached_tol: 0.25             # m
    # goal_reached_yaw_tol: 0.25         # rad; 0 ignores the heading

    # Replanning and recovering
    replan_rate: 5.0                     # Hz; 10 among moving things, 2 in a static place
    replan_rate_through_poses: 10.0
    replan_load: 0.05                    # costlier plans come less often, down to Nav2's rate; 1 fixes the rate
    # require_valid_path: false          # true: never follow a plan that is_path_valid rejects
    navigation_retries: 8                # recoveries before a goal is aborted; progress gives them back

    # Losing localization (docs/lost.md)
    check_localization: true             # compare the laser scans with the map
    relocalize: true                     # false never publishes an initial pose
    # localization_scan_topic: scan      # the localizer's; this and the next are read at configure
    # localization_lost_topic: gps_lost  # a std_msgs/Bool of your own; true means lost
    survival_radius: 1.5                 # m that the robot may stray while lost
    # transform_staleness: 1.0           # s without a newer transform; unset, it follows the localizer; 0 is no check
    local_survival_delay: 5.0            # s standing still first: a healthy SLAM can stall
    local_survival_timeout: 120.0        # s; 180 for a slow localizer, 60 to fail fast
    survival_speed: 0.12                 # m/s forward while lost; backward it is 0.08, or 0.10 from Kilted on
    survival_motion: true                # false forbids all motion while lost, recoveries included
    # survival_sensor_topic: scan        # the local costmap's first source; must be alive to move
    require_initial_pose: true           # false lets a robot that was never localized set off

    # Plugins, until a selector topic names others. Each defaults to the robot's first.
    # default_planner_id: GridBased
    # default_controller_id: FollowPath
    # default_smoother_id: simple_smoother
    # default_goal_checker_id: ""        # needed only if the controller has several
    # default_progress_checker_id: ""

    # Timing. Goals, cancels and replies are acted on at once, whatever the period.
    bt_loop_duration: 10                 # ms between ticks otherwise; 50 while all nodes wait
    feedback_rate: 10.0                  # Hz; Nav2 sends 100
    default_server_timeout: 2000         # ms for a server to appear, accept or stop; never under 2000
    server_result_timeout: 60.0          # s that a server may work without any feedback
    bond_heartbeat_period: 0.1           # s; 0 turns the bond off
    autostart_node: false                # true needs no lifecycle manager

    # Nodes of your own, and a tree that runs by itself (docs/custom-nodes.md, docs/missions.md)
    # plugin_lib_names: [my_bt_nodes]
    # plugin_timeout: 10.0               # s that one call of a plugin may block
    # node_files: [/path/to/nodes.yaml]  # read at configure, as are the libraries
    # mission_tree: /path/to/patrol.xml  # a file or an id; it must be set at configure
    # mission_autostart: false           # true starts it once the navigator is active, idle and localized
    # blackboard: {stage: idle}          # written to these keys at the start of every goal or run
    # persistent_keys: [stage]           # blackboard keys that survive a restart
    # persistent_keys_file: ""           # empty: <node>_keys.json in $ROS_HOME or ~/.ros

    # Watching (docs/monitoring.md, docs/recordings.md)
    # web_view_address: localhost:8080   # the read-only web view; off without an address
    # flight_recorder: false             # on by default: saves goals that went wrong, for `navigator explain`
    # flight_recorder_directory: ""      # empty: <node>_recordings in $ROS_LOG_DIR, $ROS_HOME/log or ~/.ros/log
    # flight_recorder_megabytes: 100     # the oldest recordings go first; one that you rename stays

    # Groot2; read at configure. navigate_through_poses has the same two, with port 1669.
    # navigate_to_pose:
    #   enable_groot_monitoring: false
    #   groot_server_port: 1667          # the next port is used too
    # groot_address: 127.0.0.1           # 0.0.0.0 is every interface, as in Nav2
    # groot_allow_hooks: false           # true lets whoever connects set breakpoints and force results
