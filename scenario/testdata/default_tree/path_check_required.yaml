# The file that restores the design makes a rejected plan a failure.
params: ../../../config/as_designed.yaml
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: is_path_valid}
expect:
  result: aborted
  error_contains: is_path_valid
  calls:
    - {server: follow_path, count: 0}
