# A lost robot stays within survival_radius, recoveries included.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: lose_localization}
expect:
  result: aborted
  moving: [[11, 12]]
  track: [{at: {min: 6}, inside: {near: [5.4, 3], within: 1.28}}, {at: {min: 6}, travels: {min: 3}}]
