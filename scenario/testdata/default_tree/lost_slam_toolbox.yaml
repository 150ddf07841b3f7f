# slam_toolbox repeats its last stamp when it is lost, and that counts as a loss too.
localizer: slam_toolbox
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 23, do: restore_localization}
expect:
  result: succeeded
  still: [[5.3, 10]]
  calls:
    - at: [5.3, 23]
      count: {min: 6}
      in_turn: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, wait]
  not_visited: [NavigationRecovery]
