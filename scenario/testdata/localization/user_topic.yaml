# A topic of the user's can say that the robot is lost.
params: {localization_lost_topic: gps_lost}
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: publish, topic: gps_lost, type: std_msgs/Bool, data: true}
  - {at: 8, do: publish, topic: gps_lost, type: std_msgs/Bool, data: false}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  still: [[4.1, 8]]
  initial_poses: [{count: 0}]
  log: [{contains: the topic gps_lost says so}]
