# A motion that began before the loss is ended at the fence, in any tree.
tree: drive_straight.xml
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 1, do: lose_localization}
expect:
  result: aborted
  error_contains: [known to be safe]
  final_pose: {near: [4.95, 3], within: 0.15}
