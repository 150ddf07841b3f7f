controller_server:
  ros__parameters:
    FollowPath: {use_collision_detection: false}
