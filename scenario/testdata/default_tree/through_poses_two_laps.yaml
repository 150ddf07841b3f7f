# Out and back twice along one line, from a first pose that is the start.
goals: [[2, 2], [5, 2], [2, 2], [5, 2], [2, 2]]
events: [{do: goal_checker, distance: 0.25}]
expect: {result: succeeded, recoveries: 0, min_seconds: 18, final_pose: {near: [2, 2], within: 0.26}}
