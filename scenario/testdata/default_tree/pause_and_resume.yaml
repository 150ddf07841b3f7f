# A pause stops the robot and keeps the goal. Resuming plans afresh and costs no retry.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: pause}
  - {at: 6, do: resume}
expect:
  result: succeeded
  recoveries: 0
  still: [[2.06, 6]]
  calls:
    - {at: [2.01, 6], count: 0}
  order:
    - {server: compute_path_to_pose, at: [6, 6.02]}
    - {server: follow_path}
