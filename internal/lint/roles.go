package lint

import (
	"strings"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// role is what the rules know of a node's logic.
type role uint8

const (
	unknown role = iota

	sequence // goes on to the next child after a success
	fallback // and after a failure
	parallel
	choice // its first child, or a variable, picks one of the others
	recovery
	roundRobin

	passing  // gives its child's result
	throttle // the same, but waits between runs
	inverter
	forceSuccess
	forceFailure
	untilFailure
	repeat
	retry
	timeout

	succeeding // the first of the leaves; it never fails
	failing
	stopwatch // a condition that measures from its last reset
	edge      // a condition that is true once for each change
)

var roles = map[string]role{
	"Sequence": sequence, "AsyncSequence": sequence, "SequenceWithMemory": sequence, "SequenceStar": sequence,
	"ReactiveSequence": sequence, "PipelineSequence": sequence,
	"Fallback": fallback, "AsyncFallback": fallback, "ReactiveFallback": fallback,
	"Parallel": parallel, "ParallelAll": parallel, "NonblockingSequence": parallel,
	"IfThenElse": choice, "WhileDoElse": choice,
	"Switch2": choice, "Switch3": choice, "Switch4": choice, "Switch5": choice, "Switch6": choice,
	"RecoveryNode": recovery, "RoundRobin": roundRobin,

	"SubTree": passing, "Delay": passing, "GoalUpdater": passing, "ConfirmFailure": passing, "RestartOnNewGoal": passing,
	"RefillRetries": passing, "SplitAtLoops": passing,
	"RateController": throttle, "DistanceController": throttle, "SpeedController": throttle, "GoalUpdatedController": throttle,
	"Inverter": inverter, "ForceSuccess": forceSuccess, "ForceFailure": forceFailure, "KeepRunningUntilFailure": untilFailure,
	"Repeat": repeat, "RetryUntilSuccessful": retry, "Timeout": timeout,

	"AlwaysSuccess": succeeding, "Script": succeeding, "UnsetBlackboard": succeeding, "Sleep": succeeding, "AlwaysFailure": failing,
	"TimeExpired": stopwatch, "DistanceTraveled": stopwatch,
	"GoalUpdated": edge, "GlobalUpdatedGoal": edge, "PathExpiringTimer": edge, "WasEntryUpdated": edge,
}

// countPorts hold the number of times that a loop goes round.
var countPorts = map[role]string{recovery: "number_of_retries", repeat: "num_cycles", retry: "num_attempts"}

// timers are the nodes that wait for a time, with the port and the seconds in its unit.
var timers = map[string]struct {
	port string
	unit float64
}{"Sleep": {"msec", 0.001}, "Delay": {"delay_msec", 0.001}, "Timeout": {"msec", 0.001}, "Wait": {"wait_duration", 1}}

func roleOf(n *bt.Node) role {
	if since := n.Port("since"); n.ID() == "TimeExpired" && since != nil && since.Literal != "reset" {
		return unknown // it reads the clock of a loss of localization
	}
	if n.StandIn() {
		return unknown
	}
	// A program may register a node of its own under one of these IDs, with other children.
	role, children := roles[n.ID()], len(n.Children())
	if (role >= succeeding) != (children == 0) || role == recovery && children != 2 {
		return unknown
	}
	return role
}

func isReactive(n *bt.Node) bool { return n.ID() == "ReactiveSequence" || n.ID() == "ReactiveFallback" }

func isPipeline(n *bt.Node) bool { return n.ID() == "PipelineSequence" }

func isCancel(n *bt.Node) bool { return strings.HasPrefix(n.ID(), "Cancel") }

// traitsOf returns the zero Traits for a node that calls no server.
func traitsOf(n *bt.Node) kit.Traits {
	if client, ok := n.Behavior().(interface{ Traits() kit.Traits }); ok {
		return client.Traits()
	}
	return kit.Traits{}
}

// sendsGoal reports whether a node is RUNNING while an action server works.
func sendsGoal(n *bt.Node) bool {
	client, ok := n.Behavior().(kit.Client)
	if !ok || isCancel(n) {
		return false
	}
	name, _ := client.Interface()
	return strings.Contains(name, "/action/")
}

// seconds is the length of a timer that has one.
func (l *linter) seconds(n *bt.Node) (float64, bool) {
	timer, ok := timers[n.ID()]
	if !ok || n.StandIn() {
		return 0, false
	}
	length, known := l.number(n, timer.port)
	return length * timer.unit, known && length > 0
}
