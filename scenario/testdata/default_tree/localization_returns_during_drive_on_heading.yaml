# When localization returns the running motion is cancelled, and the robot goes on along a fresh plan.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: restore_localization}
expect:
  result: succeeded
  final_pose: {near: [7, 3], within: 0.25}
  checked_paths: true
  calls:
    - {server: drive_on_heading, outcome: canceled, ended_at: [12, 12.2], count: 1}
    - {server: [drive_on_heading, spin, backup], at: {min: 12}, count: 0}
  order:
    - {server: compute_path_to_pose, at: [12, 12.15]}
    - {server: smooth_path}
    - {server: is_path_valid}
    - {server: follow_path, at: {max: 12.25}}
  not_visited: [NavigationRecovery]
