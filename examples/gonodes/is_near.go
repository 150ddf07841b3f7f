package main

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// isNear is a condition. kit.Frames gives it the robot's pose, and Nav2's two frame ports.
type isNear struct {
	kit.Frames
	Pose     bt.In[msgs.PoseStamped] `port:"pose" required:"true" help:"The place"`
	Radius   bt.In[float64]          `port:"radius" default:"1" help:"Metres that count as near"`
	Distance bt.Out[float64]         `port:"distance" help:"Metres to the place"`
}

func newIsNear() *isNear { return &isNear{} }

func (c *isNear) Tick(n *bt.Node) bt.Status {
	place, ok := c.Pose.Get()
	if !ok {
		return c.Fail(n, kit.Unset(&c.Pose))
	}
	robot, ok := c.RobotPose(place.Header.FrameID)
	if !ok {
		return bt.Failure
	}
	distance := robot.Position.DistanceXY(place.Pose.Position)
	c.Distance.Set(distance)
	return bt.StatusOf(distance <= c.Radius.Or(0))
}
