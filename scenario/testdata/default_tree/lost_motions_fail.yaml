# The survival motions run in turn whatever their outcomes, and those that fail at once do not use up the
# retries before the window ends.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: drive_on_heading}
  - {at: 0, do: fail, server: spin}
  - {at: 0, do: fail, server: backup}
  - {at: 4, do: lose_localization}
  - {at: 124, do: restore_localization}
expect:
  result: succeeded
  calls:
    - at: [6.1, 124]
      in_turn: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, wait]
    - {server: drive_on_heading, at: [121, 124]}
  not_visited: [NavigationRecovery]
