# The controller aborts before the link counts as stale. Survival mode follows, not NavigationRecovery, and
# all 8 retries are left for the planner's failure later.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 12, do: fail, server: compute_path_to_pose}
  - {at: 13, do: restore_localization}
expect:
  result: aborted
  calls:
    - {server: follow_path, outcome: aborted, ended_by: server, error_code: 102, ended_at: [4.9, 5.8]}
    - {server: [backup, spin, local_costmap/clear_entirely_local_costmap, global_costmap/clear_entirely_global_costmap], at: {max: 13}, count: 0}
    - {server: drive_on_heading, at: [10.85, 11.1], count: 1}
    - {server: backup, count: 8}
