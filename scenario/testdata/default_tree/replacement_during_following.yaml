# A replacement that arrives during following is planned at once, and the old goal is aborted.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2.1, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted, ended_at: [2.1, 2.11]}
    - {result: succeeded, recoveries: 0}
  final_pose: {near: [4, 1], within: 0.25}
  calls:
    - {server: follow_path, running_at: 2.1}
    - {server: compute_path_to_pose, at: [2.1, 2.11], request: {goal: {pose: {position: {x: 4, y: 1}}}}}
    - {server: follow_path, at: {min: 2.102}, each: {request: {path: {end: [4, 1]}}}}
