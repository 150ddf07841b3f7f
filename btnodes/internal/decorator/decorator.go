// Package decorator holds the nodes that decide when their one child runs.
package decorator

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

// Nodes lists this package's nodes.
var Nodes part.Catalog

func add[B bt.Behavior](id, help string, build func() B) { addAs(bt.Role{}, id, help, build) }

func addAs[B bt.Behavior](role bt.Role, id, help string, build func() B) {
	part.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Decorator, Role: role, Help: help}, build)
}

var (
	passing    = bt.Role{Flow: bt.FlowPassing}
	throttling = bt.Role{Flow: bt.FlowThrottle}
)
