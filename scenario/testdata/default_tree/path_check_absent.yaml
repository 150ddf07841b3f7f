# With no check, every fresh plan is adopted.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: kill, server: is_path_valid}
expect:
  result: succeeded
  recoveries: 0
  calls:
    - {server: follow_path, at: [3, 7], count: {min: 15}}
