# The plan ends as near as the planner can get, and that is an arrival.
params: tight.params.yaml
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: obstacle, box: [6.95, 2, 8, 4]}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 14
  log: [{contains: m short of the goal}]
