package condition

import (
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	addAs(bt.Role{Purpose: bt.ChecksArrival}, "GoalReached", "Succeeds when the robot is at the goal. A stale pose is never there.", func() *goalReached { return &goalReached{} })
}

type goalReached struct {
	kit.Frames
	Goal         bt.In[msgs.PoseStamped] `port:"goal" default:"{goal}" help:"The pose to be at"`
	Tolerance    bt.In[float64]          `port:"goal_reached_tol" help:"Metres in X and Y; default: the parameter"`
	YawTolerance bt.In[float64]          `port:"goal_reached_yaw_tol" default:"0" help:"Radians; 0 ignores the heading"`
	Expected     bt.In[bool]             `port:"expected" default:"false" help:"The controller has finished, so not being there is a failure to report"`
	Wait         bt.In[float64]          `port:"transform_tolerance" help:"Accepted and unused: nothing waits for a transform"`
}

func (g *goalReached) Tick(n *bt.Node) bt.Status {
	goal, ok := g.Goal.Get()
	if !ok {
		return bt.Failure
	}
	robot, ok := g.RobotPose(goal.Header.FrameID)
	if !ok {
		return bt.Failure
	}
	distance, tolerance := robot.Position.DistanceXY(goal.Pose.Position), g.Tolerance.Or(g.Env.GoalTolerance)
	if !(distance <= tolerance) {
		return g.miss(n, distance, tolerance, "m",
			"its goal checker is looser than that, or the goal is blocked and the plan ends short of it")
	}
	if tolerance := g.YawTolerance.Or(0); tolerance > 0 {
		turn := paths.Turn(robot.Orientation, goal.Pose.Orientation)
		if !(turn <= tolerance) {
			return g.miss(n, turn, tolerance, "rad", "its goal checker's yaw tolerance is looser than that")
		}
	}
	return bt.Success
}

func (g *goalReached) miss(n *bt.Node, by, tolerance float64, unit, likelyCause string) bt.Status {
	if !g.Expected.Or(false) {
		return bt.Failure
	}
	return g.Fail(n, fmt.Errorf("the controller finished %.2f %s from the goal, outside the tolerance of %.2f %s; most likely %s",
		by, unit, tolerance, unit, likelyCause))
}

// overrun is how far past its tolerance the robot may come to rest.
const overrun = 0.05

// StillThere is asked once the robot has stopped, which a late cancel delays.
func (g *goalReached) StillThere() bool {
	goal := g.Goal.Or(msgs.PoseStamped{})
	robot, ok := g.RobotPose(goal.Header.FrameID)
	return ok && robot.Position.DistanceXY(goal.Pose.Position) <= g.Tolerance.Or(g.Env.GoalTolerance)+overrun
}
