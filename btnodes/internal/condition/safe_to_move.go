package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("SafeToMove", "Succeeds if the robot is localized, or is lost but has fresh odometry and a live obstacle sensor. "+
		"Nav2's behaviors do not check their costmap's age, and a dead lidar looks like lost localization.",
		func() *safeToMove { return &safeToMove{} })
}

type safeToMove struct {
	kit.Base
	WhileLost   bt.In[bool]   `port:"while_lost" default:"{survival_motion}" help:"False forbids all motion while lost"`
	SensorTopic bt.In[string] `port:"sensor_topic" default:"{survival_sensor_topic}" help:"A laser scan or point cloud, listened to only while lost"`
}

func (s *safeToMove) Tick(*bt.Node) bt.Status {
	return bt.StatusOf(s.Env.Localization.SafeToMove(s.WhileLost.Or(false), s.SensorTopic.Or("scan")))
}

func (s *safeToMove) Explain() kit.Failure { return kit.Failure{Text: s.Env.Localization.Trouble()} }
