tree: tree.xml
params: {node_files: [nodes.yaml]}
goal: [12, 3, 0]
events:
  - {at: 5, do: battery, percentage: 0.25}
expect:
  result: aborted
  error_contains: [HasCharge, "percentage is 0.25, but must be at least 0.3"]
  still: [{min: 5.1}]
