# A controller that vanishes in mid-goal fails its node, and the error names it.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: kill, server: follow_path}
expect:
  result: aborted
  error_contains: follow_path
  calls:
    - {server: global_costmap/clear_entirely_global_costmap, count: 8}
    - {server: drive_on_heading, count: 0}
