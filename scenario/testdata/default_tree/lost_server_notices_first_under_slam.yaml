# slam_toolbox goes on publishing one stamp, which must not pass for proof that the controller's failure had
# another cause.
localizer: slam_toolbox
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: restore_localization}
expect:
  result: succeeded
  calls:
    - {server: follow_path, error_code: 102, count: 1}
  not_visited: [NavigationRecovery]
