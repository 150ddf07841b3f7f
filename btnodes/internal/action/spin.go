package action

import (
	"cmp"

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
	fence      fenced
	Angle      bt.In[float64] `port:"spin_dist" default:"1.57" help:"Radians; positive is to the left"`
	IsRecovery bt.In[bool]    `port:"is_recovery" default:"true" help:"Whether it counts as a recovery"`
}

func (s *spin) Request(goal *msgs.SpinGoal) error {
	var r kit.Reader
	angle, err := s.fence.shorten(kit.Number(&r, &s.Angle), s.Env.Localization.Around)
	goal.TargetYaw = float32(angle)
	goal.TimeAllowance, goal.DisableCollisionChecks = s.read(&r)
	return cmp.Or(r.Err, err)
}

func (s *spin) Tick(n *bt.Node) bt.Status { return s.fence.tick(n, &s.Action) }

func (s *spin) Started() {
	if s.IsRecovery.Or(true) {
		s.Env.CountRecovery()
	}
}

func (s *spin) Continue(goal *msgs.SpinGoal, progress *msgs.SpinFeedback) {
	goal.TargetYaw = float32(remainder(float64(goal.TargetYaw), progress.AngularDistanceTraveled))
}

func (s *spin) RefineRole(role bt.Role) bt.Role { return roleBy(&s.IsRecovery, role) }
