# The emergency stop's publisher dies on the way to A.
params: {mission_tree: patrol.xml}
events:
  - {at: 0, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 0, do: start_mission}
  - {at: 4, do: stop_publishing, topic: emergency_stop}
  - {at: 30, do: stop_mission}
expect:
  result: canceled
  moving: [[3, 4]]
  still: [{min: 5.1}]
