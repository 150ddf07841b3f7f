# The tree as drawn reaches its goal. Its SmoothPath runs once for each plan, and never puts an old path back.
tree: as_drawn.xml
start: [3, 3, 0]
goal: [7, 3, 0]
expect:
  result: succeeded
  recoveries: 0
  final_pose: {near: [7, 3], within: 0.25}
  calls:
    - server: [compute_path_to_pose, smooth_path]
      count: {min: 60}
      in_turn: [compute_path_to_pose, smooth_path]
    - {server: follow_path, at: {min: 5}}
