# A robot that is carried off stops within 2 s, finds itself and arrives, with no retry spent.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: carry, pose: [19, 10, 2]}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2]}]
  recoveries: 0
  not_visited: [NavigationRecovery]
  calls:
    - {server: follow_path, outcome: canceled, ended_at: [4, 6]}
    - {server: [drive_on_heading, spin, backup], count: 0}
    - {server: global_costmap/clear_entirely_global_costmap, count: 1}
