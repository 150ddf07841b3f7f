# While lost, the lidar is dead: nothing moves and no costmap is cleared, neither in the window nor in the
# recoveries after it.
params: {local_survival_timeout: 15}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_scan}
expect:
  result: aborted
  error_contains: [localization, lost]
  ended_at: {min: 20.85}
  still: [{min: 6.1}]
  calls:
    - server: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap]
      count: 0
  log:
    - {contains: [still, scan], at: {min: 5}, count: [1, 3]}
