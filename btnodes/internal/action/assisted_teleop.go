package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "AssistedTeleop", "Lets an operator drive, with collisions checked.", func() *assistedTeleop {
		return &assistedTeleop{Action: kit.NewAction(msgs.AssistedTeleopAction, behaviorTraits("assisted_teleop", msgs.AssistedTeleopTimeout))}
	})
}

type assistedTeleop struct {
	kit.Action[msgs.AssistedTeleopGoal, msgs.AssistedTeleopResult, msgs.AssistedTeleopFeedback]
	Allowance  bt.In[float64] `port:"time_allowance" default:"10.0" help:"Seconds after which the server ends it"`
	IsRecovery bt.In[bool]    `port:"is_recovery" default:"false" help:"Whether it counts as a recovery, and fails when the server ends it"`
}

func (a *assistedTeleop) Request(goal *msgs.AssistedTeleopGoal) error {
	var r kit.Reader
	goal.TimeAllowance = kit.Seconds(kit.Number(&r, &a.Allowance))
	return r.Err
}

func (a *assistedTeleop) Started() {
	if a.IsRecovery.Or(false) {
		a.Env.CountRecovery()
	}
}

func (a *assistedTeleop) Aborted(*msgs.AssistedTeleopResult) bt.Status {
	return bt.StatusOf(!a.IsRecovery.Or(false))
}

func (a *assistedTeleop) RefineRole(role bt.Role) bt.Role { return roleBy(&a.IsRecovery, role) }
