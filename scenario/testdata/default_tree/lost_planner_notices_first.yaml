# The planner fails after the localizer has stopped, but before the link counts as stale. That too leads to
# survival mode.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 4.3, do: fail, server: compute_path_to_pose, error_code: 202}
  - {at: 8, do: heal, server: compute_path_to_pose}
  - {at: 13, do: restore_localization}
expect:
  result: succeeded
  calls:
    - {server: compute_path_to_pose, error_code: 202}
    - {server: drive_on_heading, at: [10.85, 11.1], count: 1}
  not_visited: [NavigationRecovery]
