# The navigator is told to be patient with a slow planner, so it is the leg that times out.
params: {mission_tree: patrol.xml, default_server_timeout: 600000}
events:
  - {at: 0, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 0, do: delay, server: compute_path_to_pose, seconds: 200}
  - {at: 0, do: start_mission}
expect:
  result: aborted
  error_contains: [LegTimeLimit, ran out of time]
  ended_at: [120, 122]
