package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("InitialPoseReceived", "Succeeds once the robot has been localized, or always if require_initial_pose is false. "+
		"Unlike Nav2's, it needs nobody to set a key.",
		func() *initialPoseReceived { return &initialPoseReceived{} })
}

type initialPoseReceived struct {
	kit.Base
	Received bt.In[bool] `port:"initial_pose_received" help:"An answer to give in place of the navigator's own"`
}

func (i *initialPoseReceived) Tick(*bt.Node) bt.Status {
	return bt.StatusOf(i.Received.Or(i.Env.Localization.Initialized()))
}

func (i *initialPoseReceived) Explain() kit.Failure {
	if i.Env.Localization.Seen() {
		return kit.Failure{}
	}
	return kit.Failure{Code: msgs.NavigateToPoseTFError, Text: i.Env.Localization.Trouble()}
}
