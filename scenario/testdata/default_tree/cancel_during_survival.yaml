# A cancel during a survival motion stops the robot.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: cancel}
expect:
  result: canceled
  ended_at: [12, 12.06]
  still: [{min: 12.06}]
  calls:
    - {server: drive_on_heading, running_at: 12, outcome: canceled}
    - {at: {min: 12.003}, count: 0}
    - {outcome: running, count: 0}
