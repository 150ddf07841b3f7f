# Names and ports from trees of real robots. The types are stand-ins for those of their packages.
nodes:
  - {id: RecoveryLogger, is: Publish, with: {type: std_msgs/Empty, topic: recoveries}}
  - id: Collaborate
    is: SendGoal
    with: {type: shop_msgs/Fetch, server_name: collaborate}
    ports: [{name: goal, for: goal.from}, {name: collaborators_list, for: goal.shelves}]
  - id: ComputeCoveragePath
    is: SendGoal
    with: {type: shop_msgs/Fetch, server_name: compute_coverage_path, moves: false}
    ports:
      - {name: nav_path, for: result.way_back}
      - {name: polygons, for: goal.shelves}
      - {name: polygons_frame_id, for: goal.item}
  - id: GoalOccupancy
    is: CheckService
    with: {type: nav2_msgs/IsPathValid, service_name: goal_is_free, field: is_valid}
    ports: [{name: goal, for: request.path.poses.0}, {name: collaborators_list, for: nothing}]
