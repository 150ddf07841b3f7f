# No motion brings a server back, so the robot waits for it where it is, and then gives up.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: kill, server: follow_path}
expect:
  result: aborted
  min_seconds: 60
  max_seconds: 75
  error_contains: follow_path
  calls:
    - {server: [spin, backup, drive_on_heading], count: 0}
