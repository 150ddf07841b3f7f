package action

import (
	"cmp"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(plans, "ComputePathThroughPoses", "Plans a path through several poses.", func() *computePathThroughPoses {
		node := &computePathThroughPoses{}
		node.Action = kit.NewAction(msgs.ComputePathThroughPosesAction, kit.Traits{
			Server: "compute_path_through_poses", Pace: kit.Brief, Repeatable: true, TimeoutCode: msgs.ComputePathThroughPosesTimeout, UnknownCode: msgs.ComputePathThroughPosesUnknown,
		})
		return node
	})
}

type computePathThroughPoses struct {
	planner[msgs.ComputePathThroughPosesGoal, msgs.ComputePathThroughPosesResult, msgs.ComputePathThroughPosesFeedback]
	Goals       bt.In[msgs.Goals]       `port:"goals" help:"The poses to plan through"`
	Start       bt.In[msgs.PoseStamped] `port:"start" help:"Where to plan from; default: the robot's pose"`
	PlannerID   bt.In[string]           `port:"planner_id" help:"The planner plugin; may be empty if there is only one"`
	LastReached bt.Out[int16]           `port:"last_reached_index" help:"The last pose that the plan reaches, or -1 for all"`
}

func (c *computePathThroughPoses) Request(goal *msgs.ComputePathThroughPosesGoal) error {
	var r kit.Reader
	goal.Goals, goal.PlannerID = kit.Read(&r, &c.Goals), c.PlannerID.Or("")
	goal.Start, goal.UseStart = c.Start.Get()
	return r.Err
}

func (c *computePathThroughPoses) Succeeded(result *msgs.ComputePathThroughPosesResult) bt.Status {
	if c.Env.Node.Distro < msgs.Lyrical {
		result.LastReachedIndex = -1
	}
	c.LastReached.Set(result.LastReachedIndex)
	return c.deliver(&result.Path)
}

func (c *computePathThroughPoses) Stopped() {
	c.planner.Stopped()
	c.LastReached.Set(msgs.ComputePathThroughPosesAllGoals)
}

// Impossible says why no attempt can succeed, or is "".
func (c *computePathThroughPoses) Impossible() string {
	return cmp.Or(unknownPlugin(c.Env, "planner", c.PlannerID.Or("")), offMap(c.Env, c.Goals.Or(msgs.Goals{}).Goals...))
}
