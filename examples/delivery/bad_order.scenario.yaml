# An order with a fault is refused as a whole, so the robot stays where it is.
params: params.yaml
events:
  - {at: 1, do: set_blackboard, data: {stage: fetch, pickup: [5, 3, 0], dropoff: the kitchen}}
  - {at: 2, do: set_blackboard, data: {stage: fetch, pickpu: [5, 3, 0]}}
  - {at: 5, do: stop_mission}
expect:
  result: canceled
  still: [[0, 5]]
  log:
    - {contains: 'cannot hold "the kitchen"'}
    - {contains: did you mean}
  blackboard:
    - {key: stage, equals: idle}
    - {key: pickup, set: false}
