# An absent smoother costs no wait.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: kill, server: smooth_path}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 10
  log: [{contains: unsmoothed, count: 1}, {contains: smooth_path, count: 1}]
