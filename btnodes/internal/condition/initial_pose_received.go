package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("InitialPoseReceived", "Succeeds once the robot has been localized, or always if require_initial_pose is false.",
		func() *initialPoseReceived { return &initialPoseReceived{} })
}

type initialPoseReceived struct {
	kit.Base
	Received bt.In[bool] `port:"initial_pose_received" help:"An answer to give in place of the navigator's own"`
}

func (i *initialPoseReceived) Tick(n *bt.Node) bt.Status {
	if i.Received.Or(i.Env.Localization.Initialized()) {
		return bt.Success
	}
	if !i.Env.Localization.Seen() {
		i.Env.Failures.Blame(n)
	}
	return bt.Failure
}

func (i *initialPoseReceived) Explain() kit.Failure {
	if i.Env.Localization.Seen() {
		return kit.Failure{}
	}
	return kit.Failure{Code: msgs.NavigateToPoseTFError, Text: i.Env.Localization.Trouble()}
}
