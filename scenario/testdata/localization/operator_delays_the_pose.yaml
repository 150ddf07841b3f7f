# Nor within 10 s of someone else's.
start: [3, 3, 0]
goal: [16, 3, 0]
events:
  - {at: 4, do: publish, topic: initialpose, latched: false, type: geometry_msgs/msg/PoseWithCovarianceStamped,
     data: "{header: {frame_id: map}, pose: {pose: {position: {x: 19, y: 10}, orientation: {w: 1}}}}"}
expect:
  result: succeeded
  final_pose: {near: [16, 3], within: 0.4}
  log: [{contains: Giving the localizer, at: [14, 14.5], count: 1}, {contains: Giving the localizer, count: 1}]
