package control

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowRoundRobin}, "RoundRobin", "Runs its children in turn until one succeeds, and starts with the next one the next time. "+
		"As in Nav2, without wrap_around it fails after its last child even if that child succeeded.",
		func() *roundRobin { return &roundRobin{} })
}

type roundRobin struct {
	kit.Base
	Wrap bt.In[bool] `port:"wrap_around" help:"Whether to go round again after the last child; default: false on Lyrical, true before"`

	current, failures, skips int
}

func (r *roundRobin) Tick(n *bt.Node) bt.Status {
	n.SetRunning()
	count := len(n.Children())
	for r.failures+r.skips < count {
		status := n.Child(r.current).Tick()
		if status == bt.Running {
			return status
		}
		r.current = (r.current + 1) % count
		if r.current == 0 && !r.Wrap.Or(r.Env.Node.Distro < msgs.Lyrical) {
			break // as in Nav2, even if the last child succeeded
		}
		switch status {
		case bt.Success:
			r.failures, r.skips = 0, 0
			n.ResetChildren()
			return bt.Success
		case bt.Failure:
			r.failures++
		default:
			r.skips++
		}
	}
	allSkipped := r.skips == count
	r.Halt(n)
	n.ResetChildren()
	if allSkipped {
		return bt.Skipped
	}
	return bt.Failure
}

func (r *roundRobin) Halt(*bt.Node)      { r.current, r.failures, r.skips = 0, 0, 0 }
func (r *roundRobin) Restart(n *bt.Node) { r.Halt(n) }
