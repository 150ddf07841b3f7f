package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// noPath is what a planner leaves behind when it does not succeed.
var noPath = &msgs.Path{}

// planner is the leaf of a node that makes a path for the present goal.
type planner[G, R, F any] struct {
	kit.Action[G, R, F]
	Path bt.Out[*msgs.Path] `port:"path" help:"The plan; emptied if planning does not succeed"`
}

func (p *planner[G, R, F]) deliver(path *msgs.Path) bt.Status {
	p.Path.Set(path)
	return bt.Success
}

func (p *planner[G, R, F]) Stopped() { p.Path.Set(noPath) }
