package bt

import "time"

// Role says what a node is for. The lint, the account of a failure and the recorder read it.
type Role struct {
	Flow    Flow
	Purpose Purpose
	// Count is the port that holds how often a loop goes round.
	Count string
	// Time is the port that holds how long the node waits or allows, in Units.
	Time string
	Unit time.Duration
}

// Is reports whether the node has any of these purposes.
func (r Role) Is(purposes Purpose) bool { return r.Purpose&purposes != 0 }

// Flow is how a node comes to its result. The zero value promises nothing.
type Flow uint8

// The flows of controls and decorators, then those of leaves.
const (
	FlowSequence Flow = iota + 1 // goes on to the next child after a success
	FlowFallback                 // and after a failure
	FlowParallel
	FlowChoice // its first child, or a variable, picks one of the others
	FlowRecovery
	FlowRoundRobin
	FlowPassing  // gives its child's result
	FlowThrottle // the same, but waits between runs
	FlowInverter
	FlowForceSuccess
	FlowForceFailure
	FlowUntilFailure
	FlowRepeat
	FlowRetry
	FlowTimeout

	FlowSucceeding // never fails
	FlowFailing
	FlowStopwatch // a condition that measures from its last reset
	FlowEdge      // a condition that is true once for each change
)

// Purpose is a set of things that a node does.
type Purpose uint16

// The purposes.
const (
	Plans Purpose = 1 << iota
	// Follows is for a node that drives along a path.
	Follows
	// ChecksArrival is for a condition whose success means that the robot is at its goal.
	ChecksArrival
	Recovers
	Cancels
	// TimesLoss is for a node whose Time bounds a loss of localization.
	TimesLoss
	// Tolerates is for a decorator whose child may fail or have no server, so that neither is logged.
	Tolerates
	// Reacts is for a control that starts at its first child on every tick, and halts the later ones.
	Reacts
	// Overlaps is for a control that keeps ticking finished children beside a running one.
	Overlaps
	// WritesAnyKey is for a node that may write keys that its ports do not name.
	WritesAnyKey
)

// RoleRefiner is a node whose role depends on its ports. It reads nothing that a tick changes.
type RoleRefiner interface{ RefineRole(declared Role) Role }

// Role returns what the node is for. A stand-in has no role.
func (n *Node) Role() Role {
	if refiner, ok := n.behavior.(RoleRefiner); ok {
		return refiner.RefineRole(n.model.Role)
	}
	return n.model.Role
}
