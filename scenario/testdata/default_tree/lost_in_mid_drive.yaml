# AMCL's last stamp is for about 5 s, so the loss is noticed at about 6 s. The robot stands still for 5 s
# more, and then goes through its survival motions in turn.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 31, do: cancel}
expect:
  result: canceled
  still: [[6.1, 10.85]]
  calls:
    - {server: follow_path, running_at: {min: 6.1}, count: 0}
    - {server: drive_on_heading, at: [10.85, 11.1], count: 1}
    - at: {min: 6.1}
      count: {min: 11}
      in_turn: [drive_on_heading, spin, backup, local_costmap/clear_entirely_local_costmap, wait]
    - {server: drive_on_heading, at: {max: 12}, each: {request: {target: {x: 0.8}, speed: 0.12, time_allowance: 8}}}
    - {server: spin, each: {request: {target_yaw: 0.8, time_allowance: 6}}}
    - {server: backup, each: {request: {target: {x: 0.2}, speed: 0.08, time_allowance: 6}}}
    - {server: wait, each: {request: {time: 0.2}}}
