# A check that rejects every plan is overruled, with one warning, until a plan passes.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: is_path_valid}
  - {at: 4, do: heal, server: is_path_valid}
expect:
  result: succeeded
  recoveries: 0
  max_seconds: 9
  still: [[0, 0.5]]
  log: [{contains: keeps rejecting, count: 1}]
