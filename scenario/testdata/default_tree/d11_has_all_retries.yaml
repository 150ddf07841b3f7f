# A replacement has 9 attempts of its own, however many the old goal used.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 15, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted, ended_at: [15, 15.01]}
    - {result: aborted, error_contains: compute_path_to_pose}
  calls:
    - {server: compute_path_to_pose, at: {max: 15}, count: {min: 4}}
    - {server: compute_path_to_pose, request: {goal: {pose: {position: {x: 4, y: 1}}}}, count: 9}
