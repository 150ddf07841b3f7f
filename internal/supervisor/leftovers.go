package supervisor

import (
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// namesakeWait is how long a navigator that still runs has to make itself known, before its goal
// is taken for a leftover.
const namesakeWait = 500 * time.Millisecond

// ReclaimStockMotions is Reclaim for Nav2's servers. It comes first, once in the life of the process.
func (s *Supervisor) ReclaimStockMotions() (err error) {
	if s.namesakes, err = ros.WatchNamesakes(s.node); err != nil {
		return err
	}
	for _, err := range []error{
		reclaimStock(s, msgs.FollowPathAction, "follow_path"),
		reclaimStock(s, msgs.SpinAction, "spin"),
		reclaimStock(s, msgs.BackUpAction, "backup"),
		reclaimStock(s, msgs.DriveOnHeadingAction, "drive_on_heading"),
		reclaimStock(s, msgs.AssistedTeleopAction, "assisted_teleop"),
		reclaimStock(s, msgs.DockRobotAction, "dock_robot"),
		reclaimStock(s, msgs.UndockRobotAction, "undock_robot"),
		reclaimStock(s, msgs.FollowObjectAction, "follow_object"),
	} {
		if err != nil {
			return err
		}
	}
	return nil
}

func reclaimStock[G, R, F any](s *Supervisor, kind msgs.Action[G, R, F], name string) error {
	if !kind.Distros.Has(s.node.Distro) {
		return nil
	}
	return s.Reclaim(kind.Name, name)
}

// Reclaim cancels the motion that a navigator of this name, since killed, left running on an
// action's server. New motions wait for it to end. It looks at each action once.
func (s *Supervisor) Reclaim(typeName, name string) error {
	if s.motionTypes[typeName] = true; s.searched[name] || s.namesakes == nil {
		return nil
	}
	s.searched[name] = true
	return ros.FindLeftovers(s.node, name, func(id msgs.UUID) {
		if s.namesakes.Sent(id) {
			return
		}
		link, err := s.Link(typeName, name)
		if err != nil {
			s.node.Log.Error(fmt.Sprintf("Cannot cancel the goal that an earlier navigator left running on %s: %v", name, err))
			return
		}
		goal := link.Adopt(id, ros.GoalOptions{Changed: s.unownedGoalChanged})
		s.follow(sentGoal{TrackedGoal: goal, server: link.Name(), moves: true})
		s.node.NewTimer(func() {
			if s.namesakes.Sent(id) {
				goal.Forget()
			} else if !goal.Over() {
				s.node.Log.Warn("Cancelling the goal that an earlier navigator left running on " + link.Name())
				goal.Cancel()
			}
		}).After(namesakeWait)
	})
}
