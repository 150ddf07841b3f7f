package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("IsLocalized", "Succeeds unless the robot is lost: its transform has stopped, the scans refute its pose, or the user has said so.",
		func() *isLocalized { return &isLocalized{} })
	add("PoseWasCorrected", "Succeeds once for each wrong pose that has been put right. The costmaps then hold obstacles in the wrong places.",
		func() *poseWasCorrected { return &poseWasCorrected{} })
}

type isLocalized struct {
	kit.Base
	AllowDoubt bt.In[bool] `port:"allow_doubt" default:"true" help:"False also fails for a moment after the pose has jumped"`
}

func (i *isLocalized) Tick(*bt.Node) bt.Status {
	l := i.Env.Localization
	return bt.StatusOf(l.Healthy() && (i.AllowDoubt.Or(true) || !l.InDoubt()))
}

func (i *isLocalized) Explain() kit.Failure {
	if i.Env.Localization.Healthy() {
		return kit.Failure{Text: "the pose was in doubt"}
	}
	return kit.Failure{Code: msgs.NavigateToPoseTFError, Text: i.Env.Localization.Trouble()}
}

type poseWasCorrected struct {
	kit.Base
	known int
}

func (p *poseWasCorrected) Tick(*bt.Node) bt.Status {
	known := p.known
	p.known = p.Env.Localization.Corrections()
	return bt.StatusOf(p.known > known)
}
