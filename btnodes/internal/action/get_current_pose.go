package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("GetCurrentPose", "Outputs the robot's pose.", func() *getCurrentPose { return &getCurrentPose{} })
}

type getCurrentPose struct {
	kit.Frames
	Pose bt.Out[msgs.PoseStamped] `port:"current_pose" help:"Where the robot is"`
}

func (g *getCurrentPose) Tick(n *bt.Node) bt.Status {
	pose, ok := g.Locate("", "")
	if !ok {
		return g.FailForPose(n)
	}
	kit.Update(&g.Pose, pose)
	return bt.Success
}
