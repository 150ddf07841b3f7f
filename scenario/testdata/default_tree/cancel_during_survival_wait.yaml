# A cancel during the wait between two survival rounds ends that wait.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: fail, server: drive_on_heading}
  - {at: 0, do: fail, server: backup}
  - {at: 4, do: lose_localization}
  - {at: 12, do: cancel}
expect:
  result: canceled
  ended_at: [12, 12.06]
  calls:
    - {server: wait, count: 1, each: {outcome: canceled}}
