# While lost, survival_motion is false: nothing moves and no costmap is cleared, neither in the window nor in
# the recoveries after it.
params: {local_survival_timeout: 15, survival_motion: false}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
expect:
  result: aborted
  error_contains: [localization, lost]
  ended_at: {min: 20.85}
  still: [{min: 6.1}]
  calls:
    - server: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap]
      count: 0
  log:
    - {contains: [still, survival_motion], at: {min: 5}, count: [1, 3]}
