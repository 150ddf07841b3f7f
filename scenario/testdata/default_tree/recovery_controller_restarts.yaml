# The goal goes on when a controller that died comes back.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: kill, server: follow_path}
  - {at: 9, do: heal, server: follow_path}
expect:
  result: succeeded
  max_seconds: 18
  calls:
    - {server: [spin, backup, drive_on_heading], count: 0}
