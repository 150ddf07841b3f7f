# Plans that the smoother fails on are followed as they are.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: smooth_path}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 8
  log: [{contains: unsmoothed, count: 1}, {contains: smooth_path, count: 1}]
