# The window has closed and NavigationRecovery is backing up when the sensor goes stale.
params: {local_survival_timeout: 2}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 8.2, do: lose_scan}
expect:
  result: aborted
  error_contains: [localization, lost]
  still: [{min: 9.5}]
  calls:
    - {server: backup, count: 1, each: {outcome: canceled, ended_at: [8.2, 9.5]}}
    - server: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap]
      at: {min: 8.2}
      count: 0
