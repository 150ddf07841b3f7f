# A replacement that arrives while the robot is lost is planned as soon as the servers can use localization again.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: goal, pose: [4, 1, 0]}
  - {at: 14, do: restore_localization}
expect:
  goals:
    - {result: aborted, ended_at: [12, 12.01]}
    - {result: succeeded}
  final_pose: {near: [4, 1], within: 0.25}
  still: [[6.1, 10.85]]
  calls:
    - {server: drive_on_heading, running_at: 12}
    - {server: compute_path_to_pose, at: {min: 12}, each: {at: {min: 14}, request: {goal: {pose: {position: {x: 4, y: 1}}}}}}
    - {server: compute_path_to_pose, at: [15, 15.25]}
