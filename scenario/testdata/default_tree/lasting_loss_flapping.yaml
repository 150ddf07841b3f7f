# Short spells of localization do not reopen the window, which opened at about 6 s.
params: {local_survival_timeout: 33}
start: [3, 3, 0]
goal: [21.5, 11.5, 1.57]
events:
  - {at: 4, do: lose_localization}
  - {at: 14, do: restore_localization}
  - {at: 17, do: lose_localization}
  - {at: 27, do: restore_localization}
  - {at: 30, do: lose_localization}
expect:
  result: aborted
  error_contains: [localization, lost]
  calls:
    - {server: follow_path, at: [14, 17]}
    - {server: follow_path, at: [27, 30]}
    - {server: drive_on_heading, outcome: canceled, ended_at: [38.85, 39.1], count: 1}
    - {server: drive_on_heading, running_at: {min: 39.1}, count: 0}
