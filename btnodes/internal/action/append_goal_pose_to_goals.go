package action

import (
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("AppendGoalPoseToGoals", "Adds a pose to the end of a list of goals.", func() *appendGoal { return &appendGoal{} })
}

type appendGoal struct {
	derived[msgs.Goals]
	Pose   bt.In[msgs.PoseStamped] `port:"goal_pose" help:"The pose to add"`
	Input  bt.In[msgs.Goals]       `port:"input_goals" help:"The list; none counts as empty"`
	Output bt.Out[msgs.Goals]      `port:"output_goals" help:"The longer list"`
}

func (a *appendGoal) Tick(n *bt.Node) bt.Status {
	return a.tick(n, &a.Output, a.derive, part.UpdateGoals)
}

func (a *appendGoal) derive() (msgs.Goals, error) {
	var r kit.Reader
	goals := a.Input.Or(msgs.Goals{})
	goals.Goals = append(slices.Clip(goals.Goals), kit.Read(&r, &a.Pose))
	return goals, r.Err
}
