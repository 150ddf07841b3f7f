// Package control holds Nav2's control nodes, with their stock semantics.
package control

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// Nodes lists this package's nodes.
var Nodes kit.Catalog

func add[B bt.Behavior](id, help string, build func() B) {
	kit.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Control, Help: help}, build)
}
