# A running survival motion is cancelled when the odometry goes stale, and motion goes on when it is back.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: lose_odometry}
  - {at: 17, do: restore_odometry}
  - {at: 20, do: restore_localization}
expect:
  result: succeeded
  still: [[13.3, 17]]
  moving: [[17, 20]]
  calls:
    - {server: drive_on_heading, outcome: canceled, ended_at: [12, 13.3], count: 1}
    - {at: [12, 17], count: 0}
