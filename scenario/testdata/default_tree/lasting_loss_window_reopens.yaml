# After 10 s of unbroken localization a new loss has a whole window.
params: {local_survival_timeout: 10}
start: [3, 3, 0]
goal: [21.5, 11.5, 1.57]
events:
  - {at: 4, do: lose_localization}
  - {at: 13, do: restore_localization}
  - {at: 23, do: lose_localization}
expect:
  result: aborted
  error_contains: [localization, lost]
  calls:
    - {server: drive_on_heading, at: [29.85, 30.1], outcome: canceled, ended_at: [34.85, 35.1], count: 1}
