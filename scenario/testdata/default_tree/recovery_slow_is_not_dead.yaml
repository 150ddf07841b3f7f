# Servers that take a second to answer have not failed.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: delay, server: compute_path_to_pose, seconds: 1}
  - {at: 0, do: delay, server: smooth_path, seconds: 1}
  - {at: 0, do: delay, server: is_path_valid, seconds: 1}
  - {at: 0, do: delay, server: follow_path, seconds: 1}
expect:
  result: succeeded
  recoveries: 0
  checked_paths: true
