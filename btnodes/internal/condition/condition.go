// Package condition holds the leaves that test something about the robot, the goal or the path.
package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// Nodes lists this package's nodes.
var Nodes kit.Catalog

func add[B bt.Behavior](id, help string, build func() B) {
	kit.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Condition, Help: help}, build)
}
