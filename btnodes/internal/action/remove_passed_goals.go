package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("RemovePassedGoals", "Drops the leading goals that the robot is near, never the last one, and marks them completed.",
		func() *removePassedGoals { return &removePassedGoals{} })
}

type removePassedGoals struct {
	kit.Frames
	goalFilter
	Radius bt.In[float64] `port:"radius" default:"0.5" help:"Metres within which a goal counts as passed"`
}

func (r *removePassedGoals) Tick(n *bt.Node) bt.Status {
	goals, passed := r.Input.Or(msgs.Goals{}), 0
	if len(goals.Goals) > 0 {
		robot, ok := r.RobotPose(goals.Goals[0].Header.FrameID)
		if !ok {
			return r.FailForPose(n)
		}
		for passed < len(goals.Goals)-1 && robot.Position.DistanceXY(goals.Goals[passed].Pose.Position) <= r.Radius.Or(0.5) {
			passed++
		}
	}
	r.write(msgs.Goals{Header: goals.Header, Goals: goals.Goals[passed:]}, goals.Goals[:passed], msgs.WaypointCompleted)
	return bt.Success
}
