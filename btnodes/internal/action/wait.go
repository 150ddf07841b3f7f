package action

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(bt.Role{Purpose: bt.Recovers, Time: "wait_duration", Unit: time.Second}, "Wait", "Waits, through the behavior server. Counts as a recovery. "+
		"Unlike Nav2's, it takes fractions of a second on Humble too.", func() *wait {
		traits := behaviorTraits("wait", msgs.WaitTimeout)
		traits.Moves = false
		return &wait{Action: kit.NewAction(msgs.WaitAction, traits)}
	})
}

type wait struct {
	kit.Action[msgs.WaitGoal, msgs.WaitResult, msgs.WaitFeedback]
	Duration bt.In[float64] `port:"wait_duration" default:"1.0" help:"Seconds"`
}

func (w *wait) Request(goal *msgs.WaitGoal) error {
	var r kit.Reader
	goal.Time = kit.Seconds(kit.Number(&r, &w.Duration)).Abs()
	return r.Err
}

func (w *wait) Started() { w.Env.CountRecovery() }

func (w *wait) Continue(goal *msgs.WaitGoal, progress *msgs.WaitFeedback) {
	goal.Time = max(0, progress.TimeLeft)
}
