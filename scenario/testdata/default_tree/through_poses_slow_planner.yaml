# The robot finishes a leg, and passes poses, while the planner is still at work.
goals: [[5, 2], [5, 4], [3.5, 2]]
events: [{do: goal_checker, distance: 0.25}, {do: delay, server: compute_path_through_poses, seconds: 1.5}]
expect: {result: succeeded, recoveries: 0, min_seconds: 13, max_seconds: 40, final_pose: {near: [3.5, 2], within: 0.26}}
