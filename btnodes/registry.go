// Package btnodes is the set of nodes that the navigator's trees can use.
package btnodes

import (
	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/btnodes/internal/action"
	"btnav/btnodes/internal/condition"
	"btnav/btnodes/internal/control"
	"btnav/btnodes/internal/decorator"
	"btnav/btnodes/internal/part"
)

// NewRegistry returns BehaviorTree.CPP's nodes, Nav2's and ours. Add your own with bt.Register.
func NewRegistry() *bt.Registry {
	reg := bt.NewRegistry()
	registerTypes(reg)
	for _, catalog := range []part.Catalog{action.Nodes, condition.Nodes, control.Nodes, decorator.Nodes} {
		catalog.Register(reg)
	}
	generic.Register(reg)
	return reg
}
