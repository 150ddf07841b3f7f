# Each entry gives one of the generic nodes a name and ports of its own.
nodes:
  - id: Announce
    is: Publish
    help: Says something on the topic announcements.
    with:
      type: std_msgs/msg/String
      topic: announcements
      latched: true
    ports:
      - {name: text, for: message.data, required: true, help: What to say}

  - id: HasCharge
    is: CheckTopic
    help: Succeeds while the battery has enough charge.
    with:
      type: sensor_msgs/msg/BatteryState
      field: percentage
      max_age: 5
    ports:
      - {name: battery_topic, for: topic, default: battery_status}
      - {name: minimum, for: at_least, default: 0.2, help: From 0 to 1}

  - id: LookAround
    is: SendGoal
    help: Turns on the spot.
    with:
      type: nav2_msgs/action/Spin
      server_name: spin
      goal.time_allowance: 20
    ports:
      - {name: angle, for: goal.target_yaw, default: 3.14, help: Radians}
      - {name: turned, for: feedback.angular_distance_traveled, help: Radians so far}
