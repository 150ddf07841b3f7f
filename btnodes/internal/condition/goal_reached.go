package condition

import (
	"fmt"
	"math"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

const (
	// The controller's pose differs a little from ours, and a stateful checker lets the robot drift
	// as it turns. overrun is how far past its tolerance the robot may come to rest.
	slackXY, slackYaw, overrun = 0.08, 0.1, 0.05
	// usualPlannerTolerance is for a planner whose parameters give none.
	usualPlannerTolerance = 0.5
	// waypointRadius is how near a goal that is still listed must be when the drive is over.
	waypointRadius = 0.7
)

func init() {
	addAs(bt.Role{Purpose: bt.ChecksArrival}, "GoalReached", "Succeeds when the robot is at the goal. A pose that is stale, wrong or in doubt is never there. "+
		"Unlike Nav2's, it has ports for its tolerances, and compares in the goal's frame on Humble too.",
		func() *goalReached { return &goalReached{} })
}

type goalReached struct {
	kit.Frames
	Goal         bt.In[msgs.PoseStamped] `port:"goal" default:"{goal}" help:"The pose to be at"`
	Goals        bt.In[msgs.Goals]       `port:"goals" help:"In place of goal: a list, of which only the last may be left"`
	Tolerance    bt.In[float64]          `port:"goal_reached_tol" help:"Metres in X and Y; default: the parameter"`
	YawTolerance bt.In[float64]          `port:"goal_reached_yaw_tol" default:"0" help:"Radians; 0 ignores the heading"`
	AsChecker    bt.In[bool]             `port:"as_goal_checker" default:"false" help:"In place of those two: judge as the robot's goal checker does, unless the parameters of those names are set"`
	Expected     bt.In[bool]             `port:"expected" default:"false" help:"The controller has finished, so not being there is a failure to report"`
	Path         bt.In[*msgs.Path]       `port:"path" help:"With expected and as_goal_checker: the path that was followed. Its end will do, if it is as near the goal as the planner need get"`
	Planner      bt.In[string]           `port:"planner_id" help:"That path's planner"`
	Wait         bt.In[float64]          `port:"transform_tolerance" help:"Accepted and unused: nothing waits for a transform"`

	// reached is where the robot was last found, and within how many metres.
	reached msgs.PoseStamped
	within  float64
}

func (g *goalReached) Tick(n *bt.Node) bt.Status {
	goal, before, ok := g.goal()
	if !ok {
		return bt.Failure
	}
	robot, ok := g.RobotPose(goal.Header.FrameID)
	if !ok {
		return bt.Failure
	}
	arrival := kit.Arrival{XY: g.Tolerance.Or(g.Env.GoalTolerance), Yaw: g.YawTolerance.Or(0), XYSet: true, YawSet: true}
	if g.AsChecker.Or(false) {
		arrival = g.Env.Servers.Arrival
	}
	if doubt := g.Env.Localization.Unproven(); doubt && g.Expected.Or(false) {
		return bt.Running
	} else if doubt {
		return bt.Failure
	} else if g.Expected.Or(false) {
		return g.judgeFinish(n, robot, goal, before, arrival)
	}
	_, driving := g.Env.Motion()
	if len(before) > 0 || arrival.Custom || arrival.WantsStop && driving {
		return bt.Failure
	}
	g.reached, g.within = goal, arrival.XY
	distance, turn := offset(robot, goal.Pose, arrival)
	return bt.StatusOf(distance <= arrival.XY && turn <= arrival.Yaw)
}

// goal returns the pose to be at, and those that are listed before it.
func (g *goalReached) goal() (goal msgs.PoseStamped, before []msgs.PoseStamped, ok bool) {
	if !g.Goals.Given() {
		goal, ok = g.Goal.Get()
		return goal, nil, ok
	}
	goals := g.Goals.Or(msgs.Goals{}).Goals
	if len(goals) == 0 {
		return goal, nil, false
	}
	return goals[len(goals)-1], goals[:len(goals)-1], true
}

func offset(robot, goal msgs.Pose, arrival kit.Arrival) (distance, turn float64) {
	if arrival.Yaw > 0 {
		turn = paths.Turn(robot.Orientation, goal.Orientation)
	}
	if arrival.EitherWay {
		turn = min(turn, math.Pi-turn)
	}
	return robot.Position.DistanceXY(goal.Position), turn
}

// judgeFinish holds a controller that has finished to the path's end, and to the goal itself for a
// tolerance that the user has set.
func (g *goalReached) judgeFinish(n *bt.Node, robot msgs.Pose, goal msgs.PoseStamped, before []msgs.PoseStamped, arrival kit.Arrival) bt.Status {
	target, xy, yaw := goal, arrival.XY, arrival.Yaw
	end, planned := g.pathEnd(goal)
	if !arrival.XYSet {
		if xy += slackXY; planned {
			target.Pose.Position = end.Position
		}
	}
	if !arrival.YawSet {
		if yaw += slackYaw; planned {
			target.Pose.Orientation = end.Orientation
		}
	}
	if arrival.Custom {
		xy, yaw = max(xy, 1), math.Pi
	}
	distance, turn := offset(robot, target.Pose, arrival)
	short := robot.Position.DistanceXY(goal.Pose.Position)
	switch {
	case !(distance <= xy):
		return g.Fail(n, fmt.Errorf("the controller finished %.2f m from the goal, outside the tolerance of %.2f m", short, arrival.XY))
	case !(turn <= yaw):
		return g.Fail(n, fmt.Errorf("the controller finished %.2f rad from the goal's heading, outside the tolerance of %.2f rad", turn, arrival.Yaw))
	}
	for i := range before {
		if gap := robot.Position.DistanceXY(before[i].Pose.Position); gap > xy+waypointRadius {
			return g.Fail(n, fmt.Errorf("the controller finished %.2f m from a pose that it has yet to pass", gap))
		}
	}
	if g.reached, g.within = target, xy; short > arrival.XY+slackXY {
		g.Env.Node.Log.Info(fmt.Sprintf("Stopped %.2f m short of the goal, which is as near as the plan leads", short))
	}
	return bt.Success
}

// pathEnd is the end of a path that was planned for this goal. NavFn's tolerance is a square.
func (g *goalReached) pathEnd(goal msgs.PoseStamped) (end msgs.Pose, ok bool) {
	path := g.Path.Or(nil)
	if len(paths.Poses(path)) == 0 || path.Header.FrameID != goal.Header.FrameID {
		return end, false
	}
	tolerance, known := g.Env.Servers.PlannerTolerances[g.Planner.Or("")]
	if end = path.Poses[len(path.Poses)-1].Pose; !known {
		tolerance = usualPlannerTolerance
	}
	return end, max(math.Abs(end.Position.X-goal.Pose.Position.X), math.Abs(end.Position.Y-goal.Pose.Position.Y)) <= tolerance+slackXY
}

// StillThere is asked once the robot has stopped, which a late cancel delays.
func (g *goalReached) StillThere() bool {
	robot, ok := g.RobotPose(g.reached.Header.FrameID)
	return ok && robot.Position.DistanceXY(g.reached.Pose.Position) <= g.within+overrun
}
