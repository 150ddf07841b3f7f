# So does a controller that checks for no collisions.
params: blind.params.yaml
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: is_path_valid}
expect:
  result: aborted
  calls:
    - {server: follow_path, count: 0}
