# A paused goal can be cancelled.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 2, do: pause}
  - {at: 4, do: cancel}
expect:
  result: canceled
  ended_at: [4, 4.01]
  still: [{min: 2.06}]
