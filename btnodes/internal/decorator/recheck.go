package decorator

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

func init() {
	add("Recheck", "Runs its child, a check that writes a verdict, whenever that verdict has grown old. It succeeds whatever the child does.",
		func() *recheck { return &recheck{} })
}

type recheck struct {
	Rate    bt.In[float64] `port:"hz" default:"5.0" help:"Checks a second"`
	Verdict bt.In[string]  `port:"verdict" required:"true" help:"The key that the child writes. Another node's write puts the next check off; while it is none, nothing is checked"`

	version uint64
	due     time.Duration
}

func (r *recheck) Tick(n *bt.Node) bt.Status {
	child, period := n.Child(0), kit.Seconds(1/r.Rate.Or(5))
	if r.Verdict.Version() != r.version {
		// Another node that writes the verdict at this same rate needs a little over a period to renew it.
		r.version, r.due = r.Verdict.Version(), n.Now()+period*5/4
		child.Reset()
	}
	if child.Status() != bt.Running {
		if r.Verdict.Or(part.NoPath) == part.NoPath || !n.Elapsed(n.Now(), r.due-n.Now()) {
			return bt.Success
		}
		r.due = n.Now() + period
	}
	n.SetRunning()
	status := child.Tick()
	if r.version = r.Verdict.Version(); status == bt.Running {
		return status
	}
	return bt.Success
}
