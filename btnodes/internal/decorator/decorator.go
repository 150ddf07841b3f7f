// Package decorator holds the nodes that decide when their one child runs.
package decorator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// Nodes lists this package's nodes.
var Nodes kit.Catalog

func add[B bt.Behavior](id, help string, build func() B) {
	kit.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Decorator, Help: help}, build)
}
