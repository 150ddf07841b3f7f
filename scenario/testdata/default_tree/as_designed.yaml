# That file also fixes the rate, and arrives by X and Y alone.
params: [tight.params.yaml, ../../../config/as_designed.yaml]
start: [3, 3, 0]
goal: [7, 3, 2]
events:
  - {do: slow, server: compute_path_to_pose, seconds: 0.05}
expect:
  result: succeeded
  final_pose: {near: [6.77, 3, 0], within: 0.08, yaw_within: 0.3}
  calls:
    - {server: compute_path_to_pose, at: [0, 5], count: {min: 17}}
