# local_survival_timeout counts from the loss, so neither a replacement nor a goal after a cancel starts
# it again.
params: {local_survival_timeout: 10}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 8, do: goal, pose: [8, 3, 0]}
  - {at: 12, do: cancel}
  - {at: 13, do: goal, pose: [9, 3, 0]}
expect:
  result: aborted
  error_contains: [localization, lost]
  calls:
    - {server: drive_on_heading, at: {min: 13}, outcome: canceled, ended_at: [15.85, 16.1], count: 1}
    - {server: drive_on_heading, running_at: {min: 16.1}, count: 0}
