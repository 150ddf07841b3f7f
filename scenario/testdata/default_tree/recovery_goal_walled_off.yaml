# The planner's own reason reaches the result.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: obstacle, box: [6, -1, 6.1, 15]}
expect:
  result: aborted
  error_code: {min: 200}
  error_contains: compute_path_to_pose
  calls:
    - {server: compute_path_to_pose, each: {error_code: 208}}
    - {server: [follow_path, drive_on_heading], count: 0}
