package decorator

import (
	"fmt"
	"math"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// Part of a run is messages on their way, which keeps no server busy: about this many round trips.
// An acceptance that takes longer than longestRoundTrip shows a busy server, not a slow network.
const (
	roundTrips       = 4
	longestRoundTrip = 2500 * time.Microsecond
)

func init() {
	addAs(throttling, "RateController", "Runs its child again once 1/hz has passed since it last succeeded, and is RUNNING in between. "+
		"Unlike Nav2's, it goes by the node's clock, and so keeps pace with a simulation.",
		func() *rateController { return &rateController{} })
}

type rateController struct {
	kit.Base
	Rate      bt.In[float64] `port:"hz" default:"10.0" help:"Runs a second"`
	MaxLoad   bt.In[float64] `port:"max_load" default:"1.0" help:"Below 1, the share of the time that the child may take; it slows down to keep to that"`
	LeastRate bt.In[float64] `port:"min_hz" default:"1.0" help:"But never to fewer runs a second than this"`
	OnNewGoal bt.In[bool]    `port:"on_new_goal" default:"false" help:"Whether a replacement goal runs the child at once"`
	OnChange  bt.In[string]  `port:"on_change" help:"A key whose change runs the child at once"`

	startedAt, succeededAt time.Duration
	// busy is the shorter of the last two runs, so that one hiccup slows nothing.
	busy, took time.Duration
	goal       bt.Origin
	watched    string
	// forNewGoal says that the present run began for a replacement.
	forNewGoal bool
}

func (r *rateController) Init(*bt.Node) error {
	if rate := r.Rate.Or(1); !(rate >= 0) {
		return fmt.Errorf("port hz is %v; it cannot be negative", rate)
	}
	return nil
}

func (r *rateController) Tick(n *bt.Node) bt.Status {
	if n.Fresh() {
		r.succeededAt, r.took, r.goal = n.Now(), math.MaxInt64, r.Env.Goal()
	}
	child, newGoal := n.Child(0), r.goal != r.Env.Goal() && r.OnNewGoal.Or(false)
	// A run for a replacement is left to finish, or goals that come faster than it would starve it.
	if newGoal && !r.forNewGoal {
		child.Reset()
	}
	due := newGoal || r.OnChange.Or("") != r.watched || n.Now()-r.succeededAt >= r.period()
	if child.Status() != bt.Running && (due || n.Fresh()) {
		r.startedAt, r.goal, r.forNewGoal = n.Now(), r.Env.Goal(), newGoal
	}
	status := tickIf(n, due)
	if status == bt.Success {
		took := max(0, n.Now()-r.startedAt-roundTrips*min(r.Env.RoundTrip(), longestRoundTrip))
		r.busy, r.took = min(r.took, took), took
		r.succeededAt, r.watched, r.forNewGoal = n.Now(), r.OnChange.Or(""), false
	}
	if child.Status() != bt.Running {
		n.WakeIn(r.period() - (n.Now() - r.succeededAt))
	}
	return status
}

func (r *rateController) period() time.Duration {
	period := kit.Seconds(1 / r.Rate.Or(10))
	if load := r.MaxLoad.Or(1); load < 1 {
		return max(period, kit.Seconds(min(r.busy.Seconds()*(1/load-1), 1/r.LeastRate.Or(1))))
	}
	return period
}
