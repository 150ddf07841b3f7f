package action

import (
	"cmp"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(plans, "ComputePathToPose", "Plans a path to a pose.", func() *computePathToPose {
		node := &computePathToPose{}
		node.Action = kit.NewAction(msgs.ComputePathToPoseAction, kit.Traits{
			Server: "compute_path_to_pose", Pace: kit.Brief, Repeatable: true, TimeoutCode: msgs.ComputePathToPoseTimeout, UnknownCode: msgs.ComputePathToPoseUnknown,
		})
		return node
	})
}

type computePathToPose struct {
	planner[msgs.ComputePathToPoseGoal, msgs.ComputePathToPoseResult, msgs.ComputePathToPoseFeedback]
	Goal      bt.In[msgs.PoseStamped] `port:"goal" help:"Where to plan to"`
	Start     bt.In[msgs.PoseStamped] `port:"start" help:"Where to plan from; default: the robot's pose"`
	UseStart  bt.In[bool]             `port:"use_start" help:"Whether start counts; default: if it has a value"`
	Viapoints bt.In[msgs.Goals]       `port:"viapoints" help:"Poses to pass on the way (Lyrical)"`
	PlannerID bt.In[string]           `port:"planner_id" help:"The planner plugin; may be empty if there is only one"`
}

func (c *computePathToPose) Request(goal *msgs.ComputePathToPoseGoal) error {
	var r kit.Reader
	goal.Goal, goal.PlannerID = kit.Read(&r, &c.Goal), c.PlannerID.Or("")
	goal.Viapoints = c.Viapoints.Or(msgs.Goals{}).Goals
	if start, ok := c.Start.Get(); ok && c.UseStart.Or(true) {
		goal.Start, goal.UseStart = start, true
	}
	return r.Err
}

func (c *computePathToPose) Succeeded(result *msgs.ComputePathToPoseResult) bt.Status {
	return c.deliver(&result.Path)
}

// Impossible says why no attempt can succeed, or is "".
func (c *computePathToPose) Impossible() string {
	return cmp.Or(unknownPlugin(c.Env, "planner", c.PlannerID.Or("")), offMap(c.Env, c.Goal.Or(msgs.PoseStamped{})))
}
