# If they are alike throughout, no pose is given, and the error names both.
map: twins.map.yaml
params: {local_survival_timeout: 30.0}
lidar: {field_of_view: 3.14}
start: [1.5, 1.5, 0]
goal: [4.5, 4, 0]
events:
  - {at: 2, do: carry, pose: [9.6, 2.6, 0]}
expect:
  result: aborted
  initial_poses: [{count: 0}]
  error_contains: [several places fit]
  track: [{at: {min: 4}, inside: {near: [9.6, 2.6], within: 1.9}}]
