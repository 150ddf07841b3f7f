package kit

import (
	"fmt"

	"btnav/msgs"
	"btnav/ros"
)

// reclaim cancels the motion that a navigator of this name, since killed, left running on an
// action's server. New motions wait for it to end. It needs no open Env, and looks once in the life
// of the process.
func (e *Env) reclaim(action actionType, name string) error {
	if e.reclaimed[name] || !action.distros.Has(e.Node.Distro) {
		return nil
	}
	e.reclaimed[name] = true
	return ros.FindLeftovers(e.Node, name, func(id msgs.UUID) {
		client, err := e.actionLink(action, name)
		if err != nil {
			e.Node.Log.Error(fmt.Sprintf("Cannot cancel the goal that an earlier navigator left running on %s: %v", name, err))
			return
		}
		e.Node.Log.Warn(fmt.Sprintf("Cancelling the goal that an earlier navigator left running on %s", client.Name()))
		goal := client.Adopt(id, ros.GoalOptions{Changed: func() {
			e.goalChanged()
			e.Wake()
		}})
		goal.Cancel()
		e.errands.note(dispatch{server: client.Name(), moves: true, goal: goal})
	})
}

// ReclaimStockMotions cancels what a killed navigator left running on Nav2's servers. Any other server is
// looked at when a tree that uses it is loaded.
func (e *Env) ReclaimStockMotions() {
	for _, err := range []error{
		e.reclaim(typeOf(&msgs.FollowPathAction), "follow_path"),
		e.reclaim(typeOf(&msgs.SpinAction), "spin"),
		e.reclaim(typeOf(&msgs.BackUpAction), "backup"),
		e.reclaim(typeOf(&msgs.DriveOnHeadingAction), "drive_on_heading"),
		e.reclaim(typeOf(&msgs.AssistedTeleopAction), "assisted_teleop"),
		e.reclaim(typeOf(&msgs.DockRobotAction), "dock_robot"),
		e.reclaim(typeOf(&msgs.UndockRobotAction), "undock_robot"),
		e.reclaim(typeOf(&msgs.FollowObjectAction), "follow_object"),
	} {
		if err != nil {
			e.Node.Log.Error(fmt.Sprintf("Cannot look for motion that an earlier navigator left running: %v", err))
		}
	}
}
