package condition

import (
	"errors"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/ros/tf"
)

func init() {
	add("TransformAvailable", "Succeeds while a transform exists and is no older than transform_staleness. One through the localizer also fails while the robot is lost. "+
		"Unlike Nav2's, it can fail again after a success, and so notices a loss.",
		func() *transformAvailable { return &transformAvailable{} })
}

type transformAvailable struct {
	kit.Base
	Child  bt.In[string] `port:"child" help:"Child frame"`
	Parent bt.In[string] `port:"parent" help:"Parent frame"`

	link  kit.Link
	chain *tf.Chain
}

func (t *transformAvailable) Tick(n *bt.Node) bt.Status {
	parent, child := t.Parent.Or(""), t.Child.Or("")
	if parent == "" || child == "" {
		return n.Abort(errors.New("the ports child and parent must both name a frame"))
	}
	t.chain = t.link.Chain(t.Env, parent, child)
	if t.chain != t.Env.Localization.Chain() {
		return bt.StatusOf(!t.Env.Localization.Stale(t.chain))
	}
	return bt.StatusOf(t.Env.Localization.Healthy())
}

func (t *transformAvailable) Explain() kit.Failure {
	text := t.Env.Localization.Trouble()
	if t.chain != t.Env.Localization.Chain() {
		text = t.Env.Localization.Explain(t.chain)
	}
	return kit.Failure{Code: msgs.NavigateToPoseTFError, Text: text}
}
