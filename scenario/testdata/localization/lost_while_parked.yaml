# A robot that was lost while parked still stands for local_survival_delay.
start: [3, 3, 0]
events:
  - {do: lose_localization}
  - {at: 20, do: goal, pose: [16, 3, 0]}
  - {at: 30, do: cancel}
expect:
  result: canceled
  still: [[0, 24.9]]
  moving: [[25, 26]]
