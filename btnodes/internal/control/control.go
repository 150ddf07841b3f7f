// Package control holds Nav2's control nodes, with their stock semantics.
package control

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

// Nodes lists this package's nodes.
var Nodes part.Catalog

func add[B bt.Behavior](id, help string, build func() B) { addAs(bt.Role{}, id, help, build) }

func addAs[B bt.Behavior](role bt.Role, id, help string, build func() B) {
	part.Add(&Nodes, bt.Spec{ID: id, Kind: bt.Control, Role: role, Help: help}, build)
}
