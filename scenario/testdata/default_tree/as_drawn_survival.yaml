# The tree as drawn enters survival mode and leaves it. Its clear_costmap names reach stock Nav2's services.
tree: as_drawn.xml
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 22, do: restore_localization}
expect:
  result: succeeded
  final_pose: {near: [7, 3], within: 0.25}
  order:
    - {server: drive_on_heading}
    - {server: spin}
    - {server: backup}
    - {server: local_costmap/clear_entirely_local_costmap}
    - {server: wait}
    - {server: follow_path, at: [22, 23.5]}
  calls:
    - {server: [drive_on_heading, spin, backup], running_at: {min: 22.3}, count: 0}
