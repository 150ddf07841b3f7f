# The same for a planner that the server does not have.
params: [plugins.params.yaml, {default_planner_id: Typo}]
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: aborted
  max_seconds: 1
  error_contains: [planner_plugins has no, Typo]
  still: [{min: 0}]
