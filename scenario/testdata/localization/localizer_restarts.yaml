# A localizer that waits for an initial pose gets one after local_survival_delay, and the goal goes on.
# The map that comes again with the restart is no new map, and delays nothing.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: restart_localizer}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  initial_poses: [{count: 1, off_by: [0, 0.2], at: [10.8, 11.3]}, {count: 1}]
