package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "ClearCostmapAroundRobot", "Clears a costmap near the robot. Counts as a recovery.", func() *clearAroundRobot {
		return &clearAroundRobot{clearCostmap: newClearCostmap(msgs.ClearCostmapAroundRobotSrv)}
	})
	addAs(recovers, "ClearCostmapExceptRegion", "Clears a costmap except near the robot. Counts as a recovery.", func() *clearExceptRegion {
		return &clearExceptRegion{clearCostmap: newClearCostmap(msgs.ClearCostmapExceptRegionSrv)}
	})
	addAs(recovers, "ClearCostmapAroundPose", "Clears a costmap near a pose. Counts as a recovery.", func() *clearAroundPose {
		return &clearAroundPose{clearCostmap: newClearCostmap(msgs.ClearCostmapAroundPoseSrv)}
	})
}

type region struct {
	Size bt.In[float64] `port:"reset_distance" default:"1.0" help:"The side of the square region, in metres"`
}

type clearAroundRobot struct {
	clearCostmap[msgs.ClearCostmapAroundRobotRequest, msgs.ClearCostmapAroundRobotResponse]
	region
}

func (c *clearAroundRobot) Request(request *msgs.ClearCostmapAroundRobotRequest) error {
	var r kit.Reader
	request.ResetDistance, request.Plugins = float32(kit.Number(&r, &c.Size)), c.Plugins.Or(nil)
	return r.Err
}

func (c *clearAroundRobot) Replied(n *bt.Node, response *msgs.ClearCostmapAroundRobotResponse) bt.Status {
	return c.verdict(n, response.Success)
}

type clearExceptRegion struct {
	clearCostmap[msgs.ClearCostmapExceptRegionRequest, msgs.ClearCostmapExceptRegionResponse]
	region
}

func (c *clearExceptRegion) Request(request *msgs.ClearCostmapExceptRegionRequest) error {
	var r kit.Reader
	request.ResetDistance, request.Plugins = float32(kit.Number(&r, &c.Size)), c.Plugins.Or(nil)
	return r.Err
}

func (c *clearExceptRegion) Replied(n *bt.Node, response *msgs.ClearCostmapExceptRegionResponse) bt.Status {
	return c.verdict(n, response.Success)
}

type clearAroundPose struct {
	clearCostmap[msgs.ClearCostmapAroundPoseRequest, msgs.ClearCostmapAroundPoseResponse]
	region
	Pose bt.In[msgs.PoseStamped] `port:"pose" help:"The centre of the region"`
}

func (c *clearAroundPose) Request(request *msgs.ClearCostmapAroundPoseRequest) error {
	var r kit.Reader
	request.Pose, request.ResetDistance, request.Plugins = kit.Read(&r, &c.Pose), kit.Number(&r, &c.Size), c.Plugins.Or(nil)
	return r.Err
}

func (c *clearAroundPose) Replied(n *bt.Node, response *msgs.ClearCostmapAroundPoseResponse) bt.Status {
	return c.verdict(n, response.Success)
}
