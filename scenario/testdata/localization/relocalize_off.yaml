# With relocalize false the robot stops and says where it seems to be.
params: {relocalize: false, local_survival_timeout: 20.0}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: carry, pose: [19, 10, 2]}
expect:
  result: aborted
  initial_poses: [{count: 0}]
  still: [{min: 6}]
  error_contains: [seems to be at]
  log: [{contains: "seems to be at (18.", at: [4, 6]}]
