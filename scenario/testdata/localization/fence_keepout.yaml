# And out of keep-out zones, which no sensor sees.
keepout: [[4.7, 2, 6, 4]]
speed: 0.3
start: [3, 3, 0]
goal: [4.2, 3, 0]
events:
  - {at: 1, do: lose_localization}
expect:
  result: aborted
  moving: [[8, 9]]
  track: [{outside: {box: [4.48, 0, 7, 6]}}]
