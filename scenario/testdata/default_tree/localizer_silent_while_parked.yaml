# A localizer that publishes only while the robot moves is not lost after 200 s of parking.
localizer: on_motion
start: [3, 3, 0]
events:
  - {at: 200, do: goal, pose: [7, 3, 0]}
  - {at: 400, do: goal, pose: [3, 3, 0]}
expect:
  goals: [{result: succeeded}, {result: succeeded}]
  log: [{contains: Localization is lost, count: 0}]
