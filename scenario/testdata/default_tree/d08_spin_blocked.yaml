# A blocked Spin gives way to a short wait, and the goal goes on.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: spin, error_code: 703}
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 1, do: heal, server: compute_path_to_pose}
expect:
  result: succeeded
  calls:
    - {server: spin, count: 1, outcome: aborted}
    - {server: compute_path_to_pose, at: [1, 4.4], after: {server: spin}, gap: [0.5, 2]}
