package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "DriveOnHeading", "Drives in a straight line.", func() *driveOnHeading {
		return &driveOnHeading{Action: kit.NewAction(msgs.DriveOnHeadingAction, behaviorTraits("drive_on_heading", msgs.DriveOnHeadingTimeout))}
	})
}

type driveOnHeading struct {
	kit.Action[msgs.DriveOnHeadingGoal, msgs.DriveOnHeadingResult, msgs.DriveOnHeadingFeedback]
	motionLimits
	fence    fenced
	Distance bt.In[float64] `port:"dist_to_travel" default:"0.15" help:"Metres"`
	Speed    bt.In[float64] `port:"speed" default:"0.025" help:"Metres a second, with the sign of the distance"`
}

func (d *driveOnHeading) Request(goal *msgs.DriveOnHeadingGoal) error {
	var r kit.Reader
	goal.Target.X, goal.Speed = kit.Number(&r, &d.Distance), float32(kit.Number(&r, &d.Speed))
	goal.TimeAllowance, goal.DisableCollisionChecks = d.read(&r)
	if r.Err == nil {
		goal.Target.X, r.Err = d.fence.shorten(goal.Target.X, d.Env.Localization.Ahead)
	}
	return r.Err
}

func (d *driveOnHeading) Tick(n *bt.Node) bt.Status { return d.fence.tick(n, &d.Action) }

func (d *driveOnHeading) Continue(goal *msgs.DriveOnHeadingGoal, progress *msgs.DriveOnHeadingFeedback) {
	goal.Target.X = straightRemainder(goal.Target.X, progress.DistanceTraveled)
}
