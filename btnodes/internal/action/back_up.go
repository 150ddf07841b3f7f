package action

import (
	"cmp"
	"math"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "BackUp", "Reverses in a straight line. Counts as a recovery.", func() *backUp {
		return &backUp{Action: kit.NewAction(msgs.BackUpAction, behaviorTraits("backup", msgs.BackUpTimeout))}
	})
}

type backUp struct {
	kit.Action[msgs.BackUpGoal, msgs.BackUpResult, msgs.BackUpFeedback]
	motionLimits
	fence    fenced
	Distance bt.In[float64] `port:"backup_dist" default:"0.15" help:"Metres"`
	Speed    bt.In[float64] `port:"backup_speed" default:"0.025" help:"Metres a second"`
}

func (b *backUp) Request(goal *msgs.BackUpGoal) error {
	var r kit.Reader
	goal.Target.X, goal.Speed = kit.Number(&r, &b.Distance), float32(kit.Number(&r, &b.Speed))
	goal.TimeAllowance, goal.DisableCollisionChecks = b.read(&r)
	// The server backs up whatever the sign.
	back, err := b.fence.shorten(-math.Abs(goal.Target.X), b.Env.Localization.Ahead)
	goal.Target.X = math.Copysign(back, goal.Target.X)
	return cmp.Or(r.Err, err)
}

func (b *backUp) Tick(n *bt.Node) bt.Status { return b.fence.tick(n, &b.Action) }

func (b *backUp) Started() { b.Env.CountRecovery() }

func (b *backUp) Continue(goal *msgs.BackUpGoal, progress *msgs.BackUpFeedback) {
	goal.Target.X = straightRemainder(goal.Target.X, progress.DistanceTraveled)
}
