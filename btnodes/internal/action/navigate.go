package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("NavigateToPose", "Sends a navigator to a pose. For trees that run outside that navigator.", func() *navigateToPose {
		return &navigateToPose{Action: kit.NewAction(msgs.NavigateToPoseAction,
			kit.Traits{Server: "navigate_to_pose", Moves: true, TimeoutCode: msgs.NavigateToPoseTimeout})}
	})
	add("NavigateThroughPoses", "Sends a navigator through several poses. For trees that run outside that navigator.", func() *navigateThroughPoses {
		return &navigateThroughPoses{Action: kit.NewAction(msgs.NavigateThroughPosesAction,
			kit.Traits{Server: "navigate_through_poses", Moves: true, TimeoutCode: msgs.NavigateThroughPosesTimeout})}
	})
}

type navigateToPose struct {
	kit.Action[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
	Goal bt.In[msgs.PoseStamped] `port:"goal" help:"Where to go"`
	Tree bt.In[string]           `port:"behavior_tree" help:"The tree to go there with; default: the navigator's"`
}

func (t *navigateToPose) Request(goal *msgs.NavigateToPoseGoal) error {
	var r kit.Reader
	goal.Pose, goal.BehaviorTree = kit.Read(&r, &t.Goal), t.Tree.Or("")
	return r.Err
}

type navigateThroughPoses struct {
	kit.Action[msgs.NavigateThroughPosesGoal, msgs.NavigateThroughPosesResult, msgs.NavigateThroughPosesFeedback]
	Goals bt.In[msgs.Goals] `port:"goals" help:"The poses to go through"`
	Tree  bt.In[string]     `port:"behavior_tree" help:"The tree to go there with; default: the navigator's"`
}

func (t *navigateThroughPoses) Request(goal *msgs.NavigateThroughPosesGoal) error {
	var r kit.Reader
	goal.Poses, goal.BehaviorTree = kit.Read(&r, &t.Goals), t.Tree.Or("")
	return r.Err
}

func (t *navigateThroughPoses) Continue(goal *msgs.NavigateThroughPosesGoal, progress *msgs.NavigateThroughPosesFeedback) {
	if poses, left := goal.Poses.Goals, int(progress.NumberOfPosesRemaining); 0 < left && left < len(poses) {
		goal.Poses.Goals = poses[len(poses)-left:]
	}
}
