# Nor one that shows nothing that the scanner sees, as under satellite positioning.
map: twins.map.yaml
world: open_yard.map.yaml
start: [1.5, 1.5, 0]
goal: [4.5, 4, 0]
expect:
  result: succeeded
  initial_poses: [{count: 0}]
  log: [{contains: Localization is lost, count: 0}]
