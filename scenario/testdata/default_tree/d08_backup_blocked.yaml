# A box behind the robot blocks the first BackUp. A short wait takes its place, and the goal goes on.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: obstacle, box: [2, 2, 2.7, 4]}
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 0.5, do: heal, server: compute_path_to_pose}
expect:
  result: succeeded
  calls:
    - {server: backup, count: 1, each: {outcome: aborted, error_code: 714}}
    - {server: compute_path_to_pose, at: {min: 0.1}, each: {at: {min: 0.5}}}
