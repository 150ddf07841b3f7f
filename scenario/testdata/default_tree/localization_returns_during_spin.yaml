# When localization returns the running motion is cancelled, and the robot goes on along a fresh plan.
# After so long a gap the servers cannot look the robot up until AMCL's first stamp, 1 s ahead, has come.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 18, do: restore_localization}
expect:
  result: succeeded
  final_pose: {near: [7, 3], within: 0.25}
  checked_paths: true
  calls:
    - {server: spin, outcome: canceled, ended_at: [18, 18.2], count: 1}
    - {server: [drive_on_heading, spin, backup], at: {min: 18}, count: 0}
  order:
    - {server: compute_path_to_pose, at: [19, 19.25]}
    - {server: smooth_path}
    - {server: is_path_valid}
    - {server: follow_path, at: {max: 19.35}}
  not_visited: [NavigationRecovery]
