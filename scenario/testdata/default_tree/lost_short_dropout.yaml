# The controller aborts, and localization is back before the link counts as stale. That is no reason for
# survival motion.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 5.7, do: restore_localization}
expect:
  result: succeeded
  calls:
    - {server: follow_path, error_code: 102}
    - {server: drive_on_heading, count: 0}
