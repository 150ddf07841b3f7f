// Package sim is a differential-drive robot on a map, with stand-ins for Nav2's servers and
// faults to inject. It meets its peers only through a ros.Node, on any transport, and like the
// node it belongs to one goroutine. docs/simulator.md is the user's introduction.
//
// # Topics
//
// /tf and odom go out 50 times a second; scan, battery_status and sim/true_pose 10 times.
// /tf_static, map and global_costmap/costmap are latched, as are keepout_costmap_filter_info and
// keepout_filter_mask if there are keep-out zones. The costmap is inflated by the robot's radius only.
//
// # Servers
//
// They keep Nav2's habits. A cancel or a new goal is noticed at the next cycle, a preempted goal is
// aborted, and so is one that arrives during a cancel. Each keeps its latest 32 results.
//
//   - compute_path_to_pose and compute_path_through_poses run an A* that keeps clear of obstacles, in
//     3 ms. Unknown cells are passable. A plan to a blocked goal ends at the nearest reachable place
//     within 0.5 m.
//   - smooth_path averages neighbouring poses.
//   - is_path_valid checks from the pose nearest the robot, by max_cost from Kilted on.
//   - follow_path runs at 20 Hz, follows the whole path, and stops within 0.03 m and 0.03 rad. It aborts
//     when blocked for 0.3 s, or after 10 s without 0.5 m of progress.
//   - spin, backup and drive_on_heading go by odometry, look 2 s ahead for collisions, and ignore
//     keep-out zones. wait and assisted_teleop stand still until their time is up.
//   - COSTMAP/clear_{entirely,except,around,around_pose}_COSTMAP answer at once.
//   - COSTMAP/get_cost_COSTMAP gives 254 where the robot does not fit, and else 0.
//   - compute_route and compute_and_track_route have no graph and take poses only. Their nodes lie every
//     2 m along a plan, from 1 m after its start to 1 m before its end.
//   - dock_robot drives to dock_pose, or for any id to the robot's start, where the battery gains 1% a
//     second. undock_robot backs off 0.5 m.
//   - follow_object heads straight for the last pose on dynamic_pose, and stops 1 m short.
//   - collision_monitor/toggle and reinitialize_global_localization answer yes, and change nothing.
//
// # What a parameter file changes
//
//   - With controller_plugins, goal_checker_plugins or goal_checker.*, the controller takes its goal
//     checkers (simple, stopped or position; any other counts as simple), progress checkers and
//     failure_tolerance from the file, with Nav2's defaults. It stops at the XY tolerance and turns to
//     the heading. Before Lyrical, a round trip is then over at once.
//   - With planner_plugins or GridBased.*, each planner has its tolerance. NavFn's counts along each
//     axis, so a plan may end 1.41 times that far away. Theta* has none. Nav2's planners ignore viapoints.
//   - On Lyrical, allow_partial_planning lets a plan through poses end at the last one that it reaches.
//   - In either case, that server answers list_parameters and get_parameters.
//   - An id that a list *_plugins lacks is aborted, or on Lyrical rejected. With no list, any id will do.
//     Behaviors that behavior_plugins lacks are not running.
//   - With the global costmap's footprint and inflation_layer, is_path_valid judges the polygon's
//     outline. The planner and the body stay round. It fails for a layer_name that the costmap's plugins
//     lack; any other layer holds every obstacle, without inflation.
//   - The robot uses the navigator's frames, odom_topic and survival_sensor_topic, and AMCL's
//     scan_topic. If local_frame is the global one, behaviors go by the pose on the map.
//
// # Localization
//
// The servers plan and steer by the believed pose, while the body and the lidar meet the true world.
// The [Localizer] makes up for odometry's drift, and takes a pose on initialpose as given. One within
// 0.35 m and 0.2 rad of the truth is drawn to it over the next metre or so; any other stays wrong.
//
// When map → odom stops, the controller aborts 0.1 s after its last stamp (0.4 s on Humble), and the
// planner plans from the frozen pose for 10 s more. A LocalizerPeriod is added to both.
package sim
