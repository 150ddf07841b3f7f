# The same with no laser scan.
params: {localization_scan_topic: absent}
start: [3, 3, 0]
goal: [16, 3, 0]
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  log: [{contains: "not being checked against the map: no laser scan", count: 1}]
