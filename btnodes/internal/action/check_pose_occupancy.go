package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("CheckPoseOccupancy", "Succeeds if the costmap says that a pose is blocked. "+
		"Unlike Nav2's, its default service name is relative, so that it works in a namespace.",
		func() *checkPoseOccupancy { return &checkPoseOccupancy{costQuestion: newCostQuestion()} })
}

type checkPoseOccupancy struct {
	costQuestion
	Pose bt.In[msgs.PoseStamped] `port:"pose" help:"The pose to check"`
}

func (c *checkPoseOccupancy) Request(request *msgs.GetCostsRequest) error {
	var r kit.Reader
	request.Poses, request.UseFootprint = []msgs.PoseStamped{kit.Read(&r, &c.Pose)}, c.UseFootprint.Or(true)
	return r.Err
}

func (c *checkPoseOccupancy) Replied(n *bt.Node, response *msgs.GetCostsResponse) bt.Status {
	if !c.usable(response) {
		return c.Fail(n, errNoCosts)
	}
	return bt.StatusOf(c.blocks(response.Costs[0]))
}
