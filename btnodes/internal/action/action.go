// Package action holds the leaves that do something, mostly by calling one of Nav2's servers.
package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// Nodes lists this package's nodes.
var Nodes kit.Catalog

func add[B bt.Behavior](id, help string, build func() B) {
	kit.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Action, Help: help}, build)
}
