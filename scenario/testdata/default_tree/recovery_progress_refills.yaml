# With one retry, three troubles that are metres apart are each outlasted.
params: {navigation_retries: 1}
start: [2, 3, 0]
goal: [21, 3, 0]
events:
  - {at: 2, do: fail, server: follow_path}
  - {at: 6, do: heal, server: follow_path}
  - {at: 22, do: fail, server: follow_path}
  - {at: 26, do: heal, server: follow_path}
  - {at: 42, do: fail, server: follow_path}
  - {at: 46, do: heal, server: follow_path}
expect:
  result: succeeded
  calls:
    - {server: backup, count: 3}
