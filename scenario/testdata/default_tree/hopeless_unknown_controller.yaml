# The same for a controller that the server does not have.
params: [plugins.params.yaml, {default_controller_id: Typo}]
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: aborted
  max_seconds: 1
  error_contains: [controller_plugins has no, Typo]
  still: [{min: 0}]
