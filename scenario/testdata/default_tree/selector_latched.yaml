# A message from a latched publisher changes the plugin from the next call on.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: publish, topic: planner_selector, data: Smac, latched: true}
  - {at: 3, do: publish, topic: smoother_selector, data: savitzky, latched: true}
  - {at: 4, do: publish, topic: controller_selector, data: MPPI, latched: true}
expect:
  result: succeeded
  recoveries: 0
  calls:
    - {server: compute_path_to_pose, at: {max: 2}, each: {request: {planner_id: GridBased}}}
    - {server: compute_path_to_pose, at: {min: 2.003}, each: {request: {planner_id: Smac}}}
    - {server: smooth_path, at: {max: 3}, each: {request: {smoother_id: simple_smoother}}}
    - {server: smooth_path, at: {min: 3.003}, each: {request: {smoother_id: savitzky}}}
    - {server: follow_path, at: {max: 4}, each: {request: {controller_id: FollowPath}}}
    - {server: follow_path, at: {min: 4.003}, each: {request: {controller_id: MPPI}}}
