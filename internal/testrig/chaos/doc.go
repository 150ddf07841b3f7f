// Package chaos holds the seeded fault simulation, which is all tests. One seed picks a tree, a
// distro, goals and faults, and a checker that sees only the wire, the log and the simulator's
// truth holds the run to the rules in docs/reliability.md, after every step. It allows the scans 1 s
// to show an error of 1 m or more. Another test breaks each rule on purpose, and requires the checker
// to catch it.
//
// A run has up to eight events in three seconds, half of them timed to fall right beside a message:
//
//   - The network delays by up to 3 s, reorders between endpoints, loses messages and discovers late.
//   - Servers are frozen, killed or restarted, fail, take goals up after their cancels, or have them
//     cancelled by another client.
//   - The robot loses localization, odometry or its lidar, meets obstacles, stalls or is carried, and its
//     localizer slips.
//   - Clocks are skewed, and /clock pauses and jumps either way.
//   - The user sends goals, replacements, cancels, pauses, lifecycle transitions, SIGTERM and SIGKILL.
//
// There are four sets of seeds: our trees; all of Nav2's; random trees that copy, delay and reorder goals
// and paths; and a room with keep-out zones in which the pose goes wrong.
//
//	go test ./internal/testrig/chaos                           # the fixed set
//	go test ./internal/testrig/chaos -run Seeds -seeds 100000  # more
//	go test ./internal/testrig/chaos -run Seeds -seed 42 -v    # one run again, with its story
package chaos
