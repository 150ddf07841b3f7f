# With require_initial_pose off, a robot that was never localized starts in survival mode.
localized: false
params: {require_initial_pose: false}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 9, do: restore_localization}
expect:
  result: succeeded
  order:
    - {server: drive_on_heading, outcome: canceled}
    - {server: follow_path}
