# So can a tree.
tree: reporting.xml
start: [3, 3, 0]
goal: [16, 3, 0]
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  still: [[4.1, 7]]
  log: [{contains: the fix is poor}]
