// Package condition holds the leaves that test something about the robot, the goal or the path.
package condition

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

// Nodes lists this package's nodes.
var Nodes part.Catalog

func add[B bt.Behavior](id, help string, build func() B) { addAs(bt.Role{}, id, help, build) }

func addAs[B bt.Behavior](role bt.Role, id, help string, build func() B) {
	part.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Condition, Role: role, Help: help}, build)
}
