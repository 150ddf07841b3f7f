# Plans that take 100 ms come at Nav2's rate. The path is still checked 5 times a second, and replanned at once when blocked.
start: [2, 3, 0]
goal: [16, 3, 0]
events:
  - {do: slow, server: compute_path_to_pose, seconds: 0.1}
  - {at: 10.3, do: obstacle, box: [11, 2.5, 11.3, 3.5]}
expect:
  result: succeeded
  recoveries: 0
  calls:
    - {server: compute_path_to_pose, at: [0, 10], count: [3, 11]}
    - {server: is_path_valid, at: [0, 10], count: [45, 60]}
    - {server: compute_path_to_pose, at: [10.3, 10.6]}
