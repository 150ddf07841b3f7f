package navigator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/ros"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	// GoalStarted has Goal and Tree. A replacement starts in the tree that is already running.
	GoalStarted EventKind = iota
	// GoalEnded has Goal and Outcome. It comes with the result, once the robot has stopped, so
	// the next goal may have started by then. A goal that was refused never started.
	GoalEnded
	// NodeFailed has Failure.
	NodeFailed
	// Ticked follows each tick, and has Goal and Tree.
	Ticked
	// Paused and Resumed have Goal, if one is running.
	Paused
	Resumed
	// ModeChanged says that Navigator.Mode has a new answer.
	ModeChanged
	// Configured and CleanedUp enclose the time in which observers may have endpoints open.
	Configured
	CleanedUp
	// TreeLoaded has Tree and Action. It comes once for each tree, before the tree's first goal.
	TreeLoaded
	// Idled stands in for Ticked a few times a second while no tree runs.
	Idled
	// TreeEditRejected has Err: a tree's files no longer load, and the last good version stays in use.
	TreeEditRejected
)

// Event is told to observers, on the node's goroutine. They must not block.
type Event struct {
	Kind    EventKind
	Action  string
	Goal    *Goal
	Tree    *bt.Tree
	Outcome Outcome
	Failure kit.Failure
	Err     error
}

// Goal is a navigation goal.
type Goal struct {
	ID     msgs.UUID
	Action string
	// Poses are in the global frame once the goal has started. A standalone mission has none.
	Poses []msgs.PoseStamped
	// Tree is the goal's behavior_tree field.
	Tree string
}

// Outcome is how a goal ended.
type Outcome struct {
	Status     ros.GoalStatus
	ErrorCode  uint16
	Error      string
	Recoveries int
	Waypoints  []msgs.WaypointStatus
	// Replaced marks the abort of a goal that a newer one took the place of.
	Replaced bool
}

// Observe adds an observer.
func (nav *Navigator) Observe(observer func(Event)) { nav.observers = append(nav.observers, observer) }

func (nav *Navigator) emit(event Event) {
	for _, observer := range nav.observers {
		nav.node.Guard(func() { observer(event) })
	}
}
