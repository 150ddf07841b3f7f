package bt

import (
	"fmt"
	"strings"

	"btnav/internal/shield"
)

// Error is a fault at a place in a tree file, found at load or during a tick.
type Error struct {
	File string
	Line int // 0 when the fault is the whole file's
	Msg  string
	Node *Node // the node at fault, for an error from a tick or a halt
	Err  error // the cause, if there is one
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Msg
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Msg)
}

func (e *Error) Unwrap() error { return e.Err }

// UnknownNode is the first use of a node that the registry lacks.
type UnknownNode struct {
	ID      string
	File    string
	Line    int
	Nearest string // the registered ID that it resembles, if any
}

// UnknownNodesError lists every unknown node of a load. It is the cause of that load's *Error.
type UnknownNodesError struct{ Nodes []UnknownNode }

// mostUnknownShown keeps the message, and the search for near names, short for a file of junk.
const mostUnknownShown = 100

func (e *UnknownNodesError) Error() string {
	var items []string
	for i, node := range e.Nodes[:min(len(e.Nodes), mostUnknownShown)] {
		var notes []string
		if node.File != e.Nodes[0].File {
			notes = append(notes, fmt.Sprintf("%s:%d", node.File, node.Line))
		} else if i > 0 {
			notes = append(notes, fmt.Sprintf("line %d", node.Line))
		}
		if node.Nearest != "" {
			notes = append(notes, fmt.Sprintf("did you mean %q?", node.Nearest))
		}
		item := fmt.Sprintf("%.80q", node.ID)
		if notes != nil {
			item += " (" + strings.Join(notes, "; ") + ")"
		}
		items = append(items, item)
	}
	if more := len(e.Nodes) - len(items); more > 0 {
		items = append(items, fmt.Sprintf("and %d more", more))
	}
	if len(items) == 1 {
		return "unknown node " + items[0]
	}
	return "unknown nodes " + strings.Join(items, ", ")
}

// PanicError is the cause of the *Error that a node's panic becomes.
type PanicError = shield.Panic
