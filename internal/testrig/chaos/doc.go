// Package chaos holds the seeded fault simulation, which is all tests. One seed picks a tree, a
// distro, goals and faults, and a checker that sees only the wire, the log and the simulator's
// truth holds the run to the rules in docs/reliability.md.
//
//	go test ./internal/testrig/chaos                           # the fixed set
//	go test ./internal/testrig/chaos -run Seeds -seeds 100000  # more
//	go test ./internal/testrig/chaos -run Seeds -seed 42 -v    # one run again, with its story
package chaos
