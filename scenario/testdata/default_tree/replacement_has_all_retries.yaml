# A replacement has 8 recoveries of its own, however many the old goal used.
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
    - {server: backup, at: {max: 15}, count: 2}
    - {server: backup, at: {min: 15}, count: 8}
