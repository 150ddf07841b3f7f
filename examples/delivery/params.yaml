bt_navigator:
  ros__parameters:
    mission_tree: delivery.xml
    mission_autostart: true
    persistent_keys: [stage, pickup, dropoff]
    blackboard:
      stage: idle
      home: [2.0, 2.0, 0.0]
      handling_msec: 2000
