# Goals that come faster than the planner answers do not starve the controller.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: slow, server: compute_path_to_pose, seconds: 0.5}
  - {at: 0.2, do: goal, pose: [7.01, 3, 0]}
  - {at: 0.4, do: goal, pose: [7.02, 3, 0]}
  - {at: 0.6, do: goal, pose: [7.03, 3, 0]}
  - {at: 0.8, do: goal, pose: [7.04, 3, 0]}
  - {at: 1.0, do: goal, pose: [7.05, 3, 0]}
  - {at: 1.2, do: goal, pose: [7.06, 3, 0]}
  - {at: 1.4, do: goal, pose: [7.07, 3, 0]}
  - {at: 1.6, do: goal, pose: [7.08, 3, 0]}
  - {at: 1.8, do: goal, pose: [7.09, 3, 0]}
  - {at: 2.0, do: goal, pose: [7.10, 3, 0]}
  - {at: 2.2, do: goal, pose: [7.11, 3, 0]}
  - {at: 2.4, do: goal, pose: [7.12, 3, 0]}
  - {at: 2.6, do: goal, pose: [7.13, 3, 0]}
  - {at: 2.8, do: goal, pose: [7.14, 3, 0]}
  - {at: 3.0, do: goal, pose: [7.15, 3, 0]}
  - {at: 3.2, do: goal, pose: [7.16, 3, 0]}
  - {at: 3.4, do: goal, pose: [7.17, 3, 0]}
  - {at: 3.6, do: goal, pose: [7.18, 3, 0]}
  - {at: 3.8, do: goal, pose: [7.19, 3, 0]}
  - {at: 4.0, do: goal, pose: [7.20, 3, 0]}
expect:
  result: succeeded
  moving: [[1, 1.2]]
  calls:
    - {server: follow_path, outcome: canceled, ended_at: [0, 5], count: 0}
