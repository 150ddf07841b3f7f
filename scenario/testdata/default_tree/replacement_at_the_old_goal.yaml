# A replacement that arrives just before the old goal is reached does not succeed there.
start: [3, 3, 0]
goal: [5.05, 3, 0]
events:
  - {at: 3.5, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted}
    - {result: succeeded, min_seconds: 3}
  final_pose: {near: [4, 1], within: 0.25}
