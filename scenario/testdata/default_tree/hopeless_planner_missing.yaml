# No motion brings a server back, so the robot waits for it where it is, and then gives up.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: kill, server: compute_path_to_pose}
expect:
  result: aborted
  min_seconds: 60
  max_seconds: 75
  error_contains: compute_path_to_pose
  calls:
    - {server: [spin, backup, drive_on_heading], count: 0}
