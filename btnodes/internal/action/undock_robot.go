package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("UndockRobot", "Leaves the dock, through the docking server.", func() *undockRobot {
		return &undockRobot{Action: kit.NewAction(msgs.UndockRobotAction,
			kit.Traits{Server: "undock_robot", Moves: true, TimeoutCode: msgs.UndockRobotTimeout})}
	})
}

type undockRobot struct {
	kit.Action[msgs.UndockRobotGoal, msgs.UndockRobotResult, msgs.UndockRobotFeedback]
	Type      bt.In[string]  `port:"dock_type" help:"The dock plugin; may be empty if the server docked the robot"`
	Allowance bt.In[float64] `port:"max_undocking_time" default:"30.0" help:"Seconds after which the server gives up"`
	Success   bt.Out[bool]   `port:"success" help:"Whether it undocked"`
}

func (u *undockRobot) Request(goal *msgs.UndockRobotGoal) error {
	var r kit.Reader
	goal.DockType, goal.MaxUndockingTime = u.Type.Or(""), float32(kit.Number(&r, &u.Allowance))
	return r.Err
}

func (u *undockRobot) Succeeded(result *msgs.UndockRobotResult) bt.Status {
	u.Success.Set(result.Success)
	return bt.Success
}

func (u *undockRobot) Stopped() { u.Success.Set(false) }
