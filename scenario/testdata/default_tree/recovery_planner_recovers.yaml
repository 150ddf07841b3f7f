# A recovery for want of a plan ends as soon as there is one.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: fail, server: compute_path_to_pose}
  - {at: 3, do: heal, server: compute_path_to_pose}
expect:
  result: succeeded
  moving: [[4.5, 5]]
  calls:
    - {server: backup, count: 1, each: {outcome: canceled, ended_at: [3, 4.2]}}
    - {server: spin, count: 0}
