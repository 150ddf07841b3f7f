# With no map that witness is off, and one line says why. A lost robot keeps to its track and its last path.
no_map: true
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 60, do: restore_localization}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  log: [{contains: "not being checked against the map: no map", count: 1}]
  moving: [[11, 12]]
  track: [{at: [6, 60], inside: {box: [3, 2.8, 7, 3.2]}}]
