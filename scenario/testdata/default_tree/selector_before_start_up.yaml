# A latched message from before the navigator started counts from the first call.
start: [3, 3, 0]
goal: [5, 3, 0]
events:
  - {do: publish, before_start: true, topic: planner_selector, data: Smac}
  - {do: publish, before_start: true, topic: smoother_selector, data: savitzky}
  - {do: publish, before_start: true, topic: controller_selector, data: MPPI}
expect:
  result: succeeded
  calls:
    - {server: compute_path_to_pose, each: {request: {planner_id: Smac}}}
    - {server: smooth_path, each: {request: {smoother_id: savitzky}}}
    - {server: follow_path, each: {request: {controller_id: MPPI}}}
