# A checker that wants the robot stopped gets the last word.
params: stopped.params.yaml
start: [3, 3, 0]
goal: [7, 3, 2]
expect:
  result: succeeded
  calls:
    - {server: follow_path, outcome: canceled, count: 0}
    - {server: follow_path, outcome: succeeded}
