// Package bt is a behavior-tree engine that runs BehaviorTree.CPP's XML, formats 3 and 4.
//
// Nodes are plain structs whose tagged In, Out and InOut fields are bound to blackboard entries
// when a tree is loaded, so a tick looks nothing up and allocates nothing. The engine has no
// goroutines, locks or clock: one goroutine owns a Tree and passes the time to each tick.
package bt

import (
	"errors"
	"slices"
	"strconv"
)

// Status is the state of a node, or the result of its tick. The numbers are BehaviorTree.CPP's.
type Status uint8

// The statuses. Skipped is only ever a result: a node keeps the status that it had.
const (
	Idle Status = iota
	Running
	Success
	Failure
	Skipped
)

var statusNames = []string{"IDLE", "RUNNING", "SUCCESS", "FAILURE", "SKIPPED"}

func (s Status) String() string {
	if s > Skipped {
		return "Status(" + strconv.Itoa(int(s)) + ")"
	}
	return statusNames[s]
}

// Done reports whether s is Success or Failure.
func (s Status) Done() bool { return s == Success || s == Failure }

// ParseStatus reads the upper-case name of a status.
func ParseStatus(text string) (Status, error) {
	if i := slices.Index(statusNames, text); i >= 0 {
		return Status(i), nil
	}
	return Idle, errors.New("expected SUCCESS, FAILURE, RUNNING or SKIPPED")
}

// StatusOf returns Success for true and Failure for false.
func StatusOf(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}

// Kind is the role of a node in a tree.
type Kind uint8

// The kinds of node.
const (
	Action Kind = iota
	Condition
	Control
	Decorator
	SubTree
)

var kindNames = []string{"Action", "Condition", "Control", "Decorator", "SubTree"}

// String returns the kind's XML tag.
func (k Kind) String() string { return kindNames[k] }

// Direction says whether a node reads a port, writes it, or both.
type Direction uint8

// The directions of a port.
const (
	Input Direction = iota
	Output
	InputOutput
)

func (d Direction) String() string { return [...]string{"input", "output", "inout"}[d] }
