# Blocked recoveries neither end the goal early nor hide its original cause.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: compute_path_to_pose}
  - {at: 0, do: fail, server: backup}
  - {at: 0, do: fail, server: spin}
expect:
  result: aborted
  error_contains: compute_path_to_pose
  error_lacks: [spin, backup]
  calls:
    - {server: backup, count: 8, spacing: [5, 30]}
