# Even if the survival window has long closed.
params: {local_survival_timeout: 10.0}
start: [3, 3, 0]
events:
  - {do: mislocalize, offset: [2, 0, 0]}
  - {at: 30, do: goal, pose: [16, 3, 0]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2]}]
