# A cancel during the standstill after a loss stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 8, do: cancel}
expect:
  result: canceled
  ended_at: [8, 8.06]
  still: [{min: 8.06}]
  calls:
    - {at: {min: 8.003}, count: 0}
    - {outcome: running, count: 0}
