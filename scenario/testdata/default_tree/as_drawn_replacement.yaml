# The tree as drawn follows a replacement goal.
tree: as_drawn.xml
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: goal, pose: [4, 1, 0]}
expect:
  goals:
    - {result: aborted}
    - {result: succeeded}
  final_pose: {near: [4, 1], within: 0.25}
  calls:
    - {server: follow_path, at: {min: 2.3}, each: {request: {path: {end: [4, 1]}}}}
