# A, B, C and A again, with an emergency stop on the way to B.
params: {mission_tree: patrol.xml}
events:
  - {at: 0, do: start_mission}
  - {at: 3, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 18, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: true, every: 0.2}
  - {at: 25, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 80, do: stop_mission}
expect:
  result: canceled
  still: [[0, 3], [18.07, 25], {min: 80.07}]
  order:
    - {server: follow_path, request: {path: {end: [6, 3]}}}
    - {server: follow_path, outcome: canceled, request: {path: {end: [12, 3]}}, ended_at: [18, 18.07]}
    - {server: follow_path, request: {path: {end: [12, 3]}}}
    - {server: follow_path, request: {path: {end: [12.2, 7]}}}
    - {server: follow_path, request: {path: {end: [6, 3]}}}
  calls:
    - {server: follow_path, at: [18, 35], request: {path: {end: [6, 3]}}, count: 0}
