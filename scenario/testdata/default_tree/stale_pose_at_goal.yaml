# The last known pose is the goal, but it is stale. The goal succeeds only once localization is back.
start: [3, 3, 0]
events:
  - {at: 0, do: lose_localization}
  - {at: 3, do: goal, pose: [3, 3, 0]}
  - {at: 6, do: restore_localization}
expect:
  result: succeeded
  ended_at: [6, 6.15]
  calls:
    - {count: 0}
