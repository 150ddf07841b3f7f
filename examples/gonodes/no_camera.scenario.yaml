# The simulator has no camera, so this shows what a missing server looks like.
tree: tree.xml
start: [2, 3, 0]
goal: [8, 3, 0]
expect:
  result: aborted
  error_contains: ["Inspect (/inspect) failed: no server is running"]
  still: [[0, 1.9]]
  final_pose: {near: [6.5, 3, 0]}
