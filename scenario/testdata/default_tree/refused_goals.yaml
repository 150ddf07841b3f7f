# Goals that cannot run are aborted with the reason, and the running goal is not touched.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 1, do: goal, pose: [.nan, 3, 0]}
  - {at: 2, do: goal, pose: [4, 1, 0], frame: moon}
  - {at: 3, do: goal, pose: [4, 1, .inf]}
  - {at: 4, do: goal, pose: [4, 1, 0], tree: no_such_tree.xml}
expect:
  goals:
    - {result: succeeded, recoveries: 0, max_seconds: 8}
    - {result: aborted, max_seconds: 0.05, error_contains: NaN}
    - {result: aborted, max_seconds: 0.6, error_contains: moon}
    - {result: aborted, max_seconds: 0.05, error_contains: finite}
    - {result: aborted, max_seconds: 0.05, error_contains: tree}
  calls:
    - {server: follow_path, each: {request: {path: {end: [7, 3]}}}}
    - {server: follow_path, outcome: canceled, ended_at: {max: 7}, count: 0}
