package decorator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	addAs(passing, "RestartOnNewGoal", "Halts its child and starts it from nothing when a new goal replaces the running one.",
		func() *restartOnNewGoal { return &restartOnNewGoal{} })
}

type restartOnNewGoal struct {
	kit.Base
	revision bt.Origin
}

func (r *restartOnNewGoal) Tick(n *bt.Node) bt.Status {
	revision := r.Env.Goal()
	if !n.Fresh() && revision != r.revision {
		n.Child(0).Restart()
	}
	r.revision = revision
	n.SetRunning()
	return n.Child(0).Tick()
}
