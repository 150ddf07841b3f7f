tree: tree.xml
params: {node_files: [nodes.yaml]}
goal: [6, 3, 0]
expect:
  result: succeeded
  visited: [Announce]
  order:
    - {server: follow_path, outcome: succeeded}
    - {server: spin, outcome: succeeded, request: {target_yaw: 1.5, time_allowance: 20}}
