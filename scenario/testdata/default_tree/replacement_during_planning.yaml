# A replacement that arrives during planning is planned at once, and the old goal is aborted.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: compute_path_to_pose, seconds: 1}
  - {at: 0.5, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted, ended_at: [0.5, 0.51]}
    - {result: succeeded, recoveries: 0}
  final_pose: {near: [4, 1], within: 0.25}
  calls:
    - {server: compute_path_to_pose, running_at: 0.5}
    - {server: compute_path_to_pose, at: [0.5, 0.51], request: {goal: {pose: {position: {x: 4, y: 1}}}}}
    - {server: follow_path, at: {min: 0.502}, each: {request: {path: {end: [4, 1]}}}}
