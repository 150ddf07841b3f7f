planner_server:
  ros__parameters: {planner_plugins: [GridBased]}
controller_server:
  ros__parameters: {controller_plugins: [FollowPath]}
