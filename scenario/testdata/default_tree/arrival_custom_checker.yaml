# So does a checker of the user's own.
params: custom.params.yaml
start: [3, 3, 0]
goal: [7, 3, 2]
expect:
  result: succeeded
  calls:
    - {server: follow_path, outcome: canceled, count: 0}
    - {server: follow_path, outcome: succeeded}
