# Nor in a tree that checks nothing, though the controller finishes.
tree: plan_and_retry.xml
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {do: goal_checker, distance: 0.5}
  - {at: 4, do: mislocalize, offset: [10.6, 0, 0], seconds: 0.2}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.55}
  log: [{contains: turned out not to be at the goal}]
