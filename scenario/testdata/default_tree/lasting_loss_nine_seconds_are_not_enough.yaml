# Nine seconds of localization do not reopen the window, so the second loss finds it closed.
params: {local_survival_timeout: 10}
start: [3, 3, 0]
goal: [21.5, 11.5, 1.57]
events:
  - {at: 4, do: lose_localization}
  - {at: 13, do: restore_localization}
  - {at: 20, do: lose_localization}
expect:
  result: aborted
  error_contains: [localization, lost]
  calls:
    - {server: drive_on_heading, at: {min: 13}, count: 0}
