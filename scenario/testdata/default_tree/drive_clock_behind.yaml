# A robot whose clock is an hour behind is not taken for lost.
clock_offset: -3600
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 9
  log:
    - {contains: lost, count: 0}
