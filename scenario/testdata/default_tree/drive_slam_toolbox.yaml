# A robot whose localizer stamps as slam_toolbox does is not taken for lost.
localizer: slam_toolbox
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 9
  log:
    - {contains: lost, count: 0}
