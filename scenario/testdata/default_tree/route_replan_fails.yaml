# A replan that fails does not stop a robot whose path is valid.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: fail, server: compute_path_to_pose}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 8
