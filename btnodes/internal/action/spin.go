package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "Spin", "Turns on the spot.", func() *spin {
		return &spin{Action: kit.NewAction(msgs.SpinAction, behaviorTraits("spin", msgs.SpinTimeout))}
	})
}

type spin struct {
	kit.Action[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	motionLimits
	Angle      bt.In[float64] `port:"spin_dist" default:"1.57" help:"Radians; positive is to the left"`
	IsRecovery bt.In[bool]    `port:"is_recovery" default:"true" help:"Whether it counts as a recovery"`
}

func (s *spin) Request(goal *msgs.SpinGoal) error {
	var r kit.Reader
	goal.TargetYaw = float32(kit.Number(&r, &s.Angle))
	goal.TimeAllowance, goal.DisableCollisionChecks = s.read(&r)
	return r.Err
}

func (s *spin) Started() {
	if s.IsRecovery.Or(true) {
		s.Env.CountRecovery()
	}
}

func (s *spin) Continue(goal *msgs.SpinGoal, progress *msgs.SpinFeedback) {
	goal.TargetYaw = float32(remainder(float64(goal.TargetYaw), progress.AngularDistanceTraveled))
}

func (s *spin) RefineRole(role bt.Role) bt.Role { return roleBy(&s.IsRecovery, role) }
