# The companion tree recovers 6 times, by clearing both costmaps and waiting.
start: [3, 3, 0]
goals: [[6, 3, 0], [5.5, 1, 0]]
events:
  - {at: 0, do: fail, server: compute_path_through_poses}
expect:
  result: aborted
  error_contains: compute_path_through_poses
  still: [{min: 0}]
  calls:
    - count: 25
      in_turn: [compute_path_through_poses, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap, wait]
    - {server: wait, each: {request: {time: 0.5}}}
