# A replacement that arrives during a recovery's backup is planned at once, and the old goal is aborted.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: follow_path}
  - {at: 2.9, do: heal, server: follow_path}
  - {at: 3, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted, ended_at: [3, 3.01]}
    - {result: succeeded, recoveries: 0}
  final_pose: {near: [4, 1], within: 0.25}
  calls:
    - {server: backup, running_at: 3}
    - {server: backup, count: 1, each: {outcome: canceled, ended_at: [3, 3.06]}}
    - {server: compute_path_to_pose, at: [3, 3.01], request: {goal: {pose: {position: {x: 4, y: 1}}}}}
    - {server: follow_path, at: {min: 3.002}, each: {request: {path: {end: [4, 1]}}}}
