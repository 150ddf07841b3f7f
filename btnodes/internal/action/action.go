// Package action holds the leaves that do something, mostly by calling one of Nav2's servers.
package action

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

// Nodes lists this package's nodes.
var Nodes part.Catalog

func add[B bt.Behavior](id, help string, build func() B) { addAs(bt.Role{}, id, help, build) }

func addAs[B bt.Behavior](role bt.Role, id, help string, build func() B) {
	part.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Action, Role: role, Help: help}, build)
}

var (
	plans    = bt.Role{Purpose: bt.Plans}
	recovers = bt.Role{Purpose: bt.Recovers}
)
