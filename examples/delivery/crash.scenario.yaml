# The navigator crashes with the load on board. The next one delivers it, and does not fetch it again.
params: params.yaml
events:
  - {at: 1, do: set_blackboard, data: {stage: fetch, pickup: [5, 3, 0], dropoff: [9, 3, 0]}}
  - {at: 14, do: restart_navigator}
  - {at: 50, do: stop_mission}
expect:
  result: canceled
  final_pose: {near: [2, 2], within: 0.4}
  still: [[0, 1]]
  order:
    - {server: follow_path, request: {path: {end: [5, 3]}}}
    - {server: follow_path, at: [15, 18], request: {path: {end: [9, 3]}}}
    - {server: follow_path, request: {path: {end: [2, 2]}}}
  calls:
    - {server: follow_path, at: {min: 14}, request: {path: {end: [5, 3]}}, count: 0}
  blackboard:
    - {key: stage, at: 13.9, equals: deliver}
    - {key: stage, equals: idle}
