package kit

import (
	"fmt"

	"btnav/msgs"
	"btnav/ros"
)

// Reclaim cancels the motion that a navigator of this name, since killed, left running on an
// action's server. New motions wait for it to end. It needs no open Env, and looks once in the life
// of the process.
func Reclaim[G, R, F any](env *Env, kind msgs.Action[G, R, F], name string) error {
	if env.reclaimed[name] || !kind.Distros.Has(env.Node.Distro) {
		return nil
	}
	env.reclaimed[name] = true
	return ros.FindLeftovers(env.Node, name, func(id msgs.UUID) {
		client, err := ActionClient(env, kind, name)
		if err != nil {
			env.Node.Log.Error(fmt.Sprintf("Cannot cancel the goal that an earlier navigator left running on %s: %v", name, err))
			return
		}
		env.Node.Log.Warn(fmt.Sprintf("Cancelling the goal that an earlier navigator left running on %s", client.Name()))
		goal := client.Adopt(id, ros.GoalOptions{Changed: func() {
			env.goalChanged()
			env.Wake()
		}})
		goal.Cancel()
		env.errands.note(dispatch{server: client.Name(), moves: true, goal: goal})
	})
}

// ReclaimStockMotions is Reclaim for Nav2's servers that move the robot. Any other server is
// looked at when a tree that uses it is loaded.
func (e *Env) ReclaimStockMotions() {
	for _, err := range []error{
		Reclaim(e, msgs.FollowPathAction, "follow_path"),
		Reclaim(e, msgs.SpinAction, "spin"),
		Reclaim(e, msgs.BackUpAction, "backup"),
		Reclaim(e, msgs.DriveOnHeadingAction, "drive_on_heading"),
		Reclaim(e, msgs.AssistedTeleopAction, "assisted_teleop"),
		Reclaim(e, msgs.DockRobotAction, "dock_robot"),
		Reclaim(e, msgs.UndockRobotAction, "undock_robot"),
		Reclaim(e, msgs.FollowObjectAction, "follow_object"),
	} {
		if err != nil {
			e.Node.Log.Error(fmt.Sprintf("Cannot look for motion that an earlier navigator left running: %v", err))
		}
	}
}
