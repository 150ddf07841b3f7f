# Localization drops out for 20 s on the way to B, and the round goes on.
params: {mission_tree: patrol.xml}
events:
  - {at: 0, do: publish, topic: emergency_stop, type: std_msgs/Bool, data: false, every: 0.2}
  - {at: 0, do: start_mission}
  - {at: 12, do: lose_localization}
  - {at: 32, do: restore_localization}
  - {at: 70, do: stop_mission}
expect:
  result: canceled
  visited: [LocalSurvivalMode]
  track: [{at: {min: 32}, passes: {near: [12.2, 7], within: 0.3}}]
