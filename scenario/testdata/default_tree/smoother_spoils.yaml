# A smoother that cuts a corner into an obstacle is passed over.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: cut_corners}
  - {do: obstacle, box: [5, 2, 5.3, 4]}
expect:
  result: succeeded
  recoveries: 0
  log: [{contains: unsmoothed, count: 1}]
