# A blocked Spin gives way to a short wait, and the goal goes on.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: spin, error_code: 703}
  - {do: fail, server: follow_path}
  - {at: 3, do: heal, server: follow_path}
expect:
  result: succeeded
  calls:
    - {server: spin, count: 1, outcome: aborted}
    - {server: follow_path, at: [3, 6.9], after: {server: spin}, gap: [0.5, 2]}
