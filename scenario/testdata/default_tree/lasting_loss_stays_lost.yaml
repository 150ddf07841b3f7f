# Survival motion stops 120 s after the loss was noticed. SafeNavigate's recoveries follow, and then the goal
# is aborted.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
expect:
  result: aborted
  error_contains: [localization, lost]
  calls:
    - {server: drive_on_heading, at: [114, 126]}
    - {server: drive_on_heading, running_at: {min: 126.1}, count: 0}
    - {server: global_costmap/clear_entirely_global_costmap, at: {max: 125.8}, count: 0}
    - {server: global_costmap/clear_entirely_global_costmap, count: 8}
