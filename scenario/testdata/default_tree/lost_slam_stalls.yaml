# A stall shorter than local_survival_delay is waited out.
localizer: slam_toolbox
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {at: 4, do: lose_localization}
  - {at: 8, do: restore_localization}
expect:
  result: succeeded
  recoveries: 0
  still: [[5.3, 8]]
  calls:
    - {server: [drive_on_heading, spin, backup], count: 0}
