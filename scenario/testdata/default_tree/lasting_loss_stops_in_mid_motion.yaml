# The window closes on a running motion. A goal that arrives later, still lost, ends at once and without
# motion.
params: {local_survival_timeout: 8}
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 70, do: goal, pose: [9, 3, 0]}
expect:
  goals:
    - {result: aborted, error_contains: [localization, lost], ended_at: {max: 69}}
    - {result: aborted, error_contains: [localization, lost], max_seconds: 0.05}
  still: [{min: 70}]
  calls:
    - {server: drive_on_heading, count: 1, each: {outcome: canceled, ended_at: [13.85, 14.1]}}
    - {at: {min: 70}, count: 0}
