# A localizer that publishes every 2 s is not lost between its transforms, but is once they stop.
localizer_period: 2
start: [2, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 12, do: lose_localization}
  - {at: 25, do: restore_localization}
expect:
  result: succeeded
  log: [{contains: Localization is lost, at: [0, 15], count: 0}, {contains: Localization is lost, at: [15, 20], count: 1}]
