package action

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("Relocalize", "Gives the localizer the pose at which the scans fit the map, and succeeds once the robot is localized. "+
		"It fails if there is no one such pose, or the localizer does not follow.", func() *relocalize { return &relocalize{} })
	addAs(bt.Role{Flow: bt.FlowSucceeding}, "ReportLocalizationLost", "Makes the robot count as lost, for a reason of the tree's own, and succeeds.",
		func() *reportLoss { return &reportLoss{} })
}

type relocalize struct {
	kit.Base
	Enabled bt.In[bool]    `port:"enabled" default:"{relocalize}" help:"False publishes nothing"`
	Delay   bt.In[float64] `port:"delay" default:"{local_survival_delay}" help:"Seconds that a localizer whose transform has stopped is first left alone"`
	Wait    bt.In[float64] `port:"wait_seconds" default:"15" help:"How long it is RUNNING for a search, or for the localizer to follow"`

	since time.Duration
	// ignored says that a localizer whose transform has stopped has been given its pose before, in vain.
	ignored bool
}

func (r *relocalize) Tick(n *bt.Node) bt.Status {
	l := r.Env.Localization
	if n.Status() != bt.Running {
		r.since, r.ignored = n.Now(), l.InitialPoses() > 0 && !l.Wrong()
	}
	if l.Healthy() && !l.InDoubt() {
		return bt.Success
	}
	hopeful := l.InDoubt() || r.Enabled.Or(true) && l.Relocalize(kit.Seconds(r.Delay.Or(0)))
	if hopeful && !r.ignored && n.Now()-r.since < kit.Seconds(r.Wait.Or(0)) {
		return bt.Running
	}
	return bt.StatusOf(l.Healthy())
}

func (r *relocalize) Explain() kit.Failure {
	return kit.Failure{Code: msgs.NavigateToPoseTFError, Text: r.Env.Localization.Trouble()}
}

type reportLoss struct {
	kit.Base
	Reason  bt.In[string]  `port:"reason" default:"the tree says so" help:"For the log and the error"`
	Seconds bt.In[float64] `port:"seconds" default:"1.0" help:"How long the loss lasts after this node's last tick"`
}

func (r *reportLoss) Tick(*bt.Node) bt.Status {
	r.Env.Localization.ReportLoss(r.Reason.Or(""), kit.Seconds(r.Seconds.Or(1)))
	return bt.Success
}
