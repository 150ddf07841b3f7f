package action

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("RemovePassedGoals", "Drops the leading goals that the robot is near, never the last one, and marks them completed. "+
		"Unlike Nav2's, it does not fail for a goal that has no waypoint status, such as one from a route.",
		func() *removePassedGoals { return &removePassedGoals{} })
}

type removePassedGoals struct {
	kit.Frames
	goalFilter
	Radius  bt.In[float64] `port:"radius" default:"0.5" help:"Metres within which a goal counts as passed"`
	Nearest bt.In[bool]    `port:"at_nearest" default:"false" help:"Whether such a goal is kept while the robot still draws nearer to it, for at most 2 s"`

	// nearest is how near the robot has been to the first goal, since it came within the radius.
	goal    msgs.Pose
	nearest float64
	since   time.Duration
}

func (r *removePassedGoals) Tick(n *bt.Node) bt.Status {
	goals, passed := r.Input.Or(msgs.Goals{}), 0
	if len(goals.Goals) > 0 {
		robot, ok := r.RobotPose(goals.Goals[0].Header.FrameID)
		if !ok {
			return r.FailForPose(n)
		}
		for passed < len(goals.Goals)-1 && r.passed(n, robot.Position, goals.Goals[passed].Pose) {
			passed++
		}
	}
	r.write(msgs.Goals{Header: goals.Header, Goals: goals.Goals[passed:]}, goals.Goals[:passed], msgs.WaypointCompleted)
	return bt.Success
}

// A tree that replans often would turn toward the next goal as soon as this one is dropped. Nav2's replans
// every 3 s, and so drives on toward it for half that on average. A longer approach passes nearer to the
// goal, but makes the trip slower.
const (
	longestApproach = 2 * time.Second
	nearEnough      = 0.15
	movingAway      = 0.05
)

func (r *removePassedGoals) passed(n *bt.Node, robot msgs.Point, goal msgs.Pose) bool {
	distance := robot.DistanceXY(goal.Position)
	within := distance <= r.Radius.Or(0.5)
	if !r.Nearest.Or(false) {
		return within
	}
	if goal != r.goal || r.nearest == 0 {
		if r.goal, r.nearest, r.since = goal, distance, n.Now(); !within {
			r.nearest = 0
			return false
		}
	}
	if r.nearest = min(r.nearest, distance); distance > nearEnough && distance < r.nearest+movingAway && n.Now()-r.since < longestApproach {
		return false
	}
	r.nearest = 0
	return true
}

func (r *removePassedGoals) Restart(*bt.Node) { r.nearest = 0 }
