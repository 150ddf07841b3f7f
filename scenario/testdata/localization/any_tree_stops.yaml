# In any tree a wrong pose ends FollowPath, and the error says where the robot seems to be. Nothing is published.
tree: plan_once.xml
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: mislocalize, offset: [0, 1.2, 0]}
expect:
  result: aborted
  max_seconds: 7
  error_contains: [FollowPath, "seems to be at (5."]
  initial_poses: [{count: 0}]
