# A dead one is given three, and the error says so.
params: {local_survival_timeout: 20.0}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: lose_localization}
expect:
  result: aborted
  initial_poses: [{count: 3}]
  error_contains: [did not follow the 3 initial poses]
