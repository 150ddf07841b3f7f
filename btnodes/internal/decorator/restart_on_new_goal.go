package decorator

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

func init() {
	addAs(passing, "RestartOnNewGoal", "Halts its child and starts it from nothing when a new goal replaces the running one.",
		func() *restartOnNewGoal { return &restartOnNewGoal{} })
}

type restartOnNewGoal struct {
	kit.Base
	KeepDriving bt.In[bool] `port:"keep_driving" default:"false" help:"Restart only the RecoveryNodes below that are recovering, and give the others their retries back"`

	revision bt.Origin
}

func (r *restartOnNewGoal) Tick(n *bt.Node) bt.Status {
	revision := r.Env.Goal()
	if !n.Fresh() && revision != r.revision {
		r.restart(n.Child(0))
	}
	r.revision = revision
	n.SetRunning()
	return n.Child(0).Tick()
}

func (r *restartOnNewGoal) restart(n *bt.Node) {
	retrier, retries := n.Behavior().(part.Retrier)
	if !r.KeepDriving.Or(false) || retries && retrier.Recovering() {
		n.Restart()
		return
	}
	if retries {
		retrier.Refill()
	}
	for _, child := range n.Children() {
		r.restart(child)
	}
}
