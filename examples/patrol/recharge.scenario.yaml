# The battery runs low on the way to B, and an emergency stop comes while it charges.
params: {mission_tree: patrol.xml}
events:
  - {at: 0, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 0, do: start_mission}
  - {at: 15, do: battery, percentage: 0.19}
  - {at: 50, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: true, every: 0.2}
  - {at: 52, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 135, do: stop_mission}
expect:
  result: canceled
  still: [[48, 100]]
  calls: [{server: dock_robot, count: 1}]
  order:
    - {server: follow_path, outcome: canceled, request: {path: {end: [12, 3]}}}
    - {server: follow_path, request: {path: {end: [1.3, 2]}}}
    - {server: dock_robot, outcome: succeeded}
    - {server: undock_robot, outcome: succeeded}
    - {server: follow_path, request: {path: {end: [6, 3]}}}
    - {server: follow_path, request: {path: {end: [12, 3]}}}
