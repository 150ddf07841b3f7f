package main

import (
	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// These are the fields of inspection_msgs/action/Inspect that the node needs.
type (
	inspectGoal struct {
		Target msgs.PoseStamped `ros:"target"`
	}
	inspectResult struct {
		Defects  int32  `ros:"defects"`
		ErrorMsg string `ros:"error_msg"`
	}
)

// inspect is an action client. The embedded leaf sends, follows, times out and cancels.
type inspect struct {
	generic.Action[inspectGoal, inspectResult, struct{}]
	Target  bt.In[msgs.PoseStamped] `port:"target" required:"true" help:"What to look at"`
	Defects bt.Out[int32]           `port:"defects" help:"How many were found"`
}

func newInspect() *inspect {
	traits := kit.Traits{Server: "inspect", Pace: kit.Brief, Moves: false}
	return &inspect{Action: generic.NewAction[inspectGoal, inspectResult, struct{}]("inspection_msgs/action/Inspect", traits)}
}

func (i *inspect) Request(goal *inspectGoal) error {
	var r kit.Reader
	goal.Target = kit.Read(&r, &i.Target)
	return r.Err
}

func (i *inspect) Succeeded(result *inspectResult) bt.Status {
	i.Defects.Set(result.Defects)
	return bt.Success
}

// Stopped is the halt hook of a client. It also runs after an abort or a cancel.
func (i *inspect) Stopped() { i.Defects.Unset() }
