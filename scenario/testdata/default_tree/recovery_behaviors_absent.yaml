# With no behavior server the recoveries are waits.
start: [3, 3, 0]
goal: [7, 3, 0]
events:
  - {do: kill, server: backup}
  - {do: kill, server: spin}
  - {do: fail, server: follow_path}
  - {at: 20, do: heal, server: follow_path}
expect:
  result: succeeded
