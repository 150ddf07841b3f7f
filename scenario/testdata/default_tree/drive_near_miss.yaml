# A controller whose pose is a little off for a moment finishes just outside the tolerance. The next plans
# close the gap, with no recovery.
start: [3, 3, 0]
goal: [5, 3, 0]
events:
  - {at: 0, do: finish_short, distance: 0.4}
  - {at: 4.3, do: finish_short, distance: 0}
expect:
  result: succeeded
  final_pose: {near: [5, 3], within: 0.25}
  calls:
    - {server: follow_path, outcome: succeeded, ended_at: {max: 4}}
  not_visited: [NavigationRecovery]
