# A stale pose within the tolerance never passes, however long it stays.
params: {local_survival_timeout: 15, survival_motion: false}
start: [3, 3, 0]
events:
  - {at: 0, do: lose_localization}
  - {at: 3, do: goal, pose: [3, 3, 0]}
expect:
  result: aborted
  error_contains: [localization, lost]
