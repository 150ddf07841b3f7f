# A box behind the robot blocks the first BackUp. A short wait takes its place, and the goal goes on.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 0, do: obstacle, box: [2, 2, 2.7, 4]}
  - {at: 0, do: fail, server: follow_path}
  - {at: 3, do: heal, server: follow_path}
expect:
  result: succeeded
  calls:
    - {server: backup, count: 1, each: {outcome: aborted, error_code: 714}}
    - {server: spin, count: 1, after: {server: backup}, gap: [0.9, 1.1]}
