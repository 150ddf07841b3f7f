package decorator

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("Throttle", "Asks an expensive condition again only after some time, and repeats its last answer in between, across resets. "+
		"A new goal ends that time.",
		func() *throttle { return &throttle{} })
}

type throttle struct {
	kit.Base
	Seconds     bt.In[float64] `port:"seconds" default:"1.0" help:"How long an answer stands"`
	WatchInputs bt.In[bool]    `port:"watch_inputs" default:"true" help:"Whether a write to a key that the child reads ends that time"`

	answer     bt.Status // Idle when there is none
	answeredAt time.Duration
	inputs     uint64
	goal       bt.Origin
}

func (t *throttle) Init(*bt.Node) error {
	if seconds := t.Seconds.Or(0); !(seconds >= 0) {
		return fmt.Errorf("port seconds is %v; it cannot be negative", seconds)
	}
	return nil
}

func (t *throttle) Tick(n *bt.Node) bt.Status {
	if t.answer.Done() && t.stands(n) {
		return t.answer
	}
	n.SetRunning()
	t.answer = n.Child(0).Tick()
	t.answeredAt, t.inputs, t.goal = n.Now(), inputsBelow(n), t.Env.Goal()
	return t.answer
}

func (t *throttle) stands(n *bt.Node) bool {
	return n.Now()-t.answeredAt < kit.Seconds(t.Seconds.Or(1)) && t.goal == t.Env.Goal() &&
		(!t.WatchInputs.Or(true) || t.inputs == inputsBelow(n))
}

func inputsBelow(n *bt.Node) (version uint64) {
	for _, child := range n.Children() {
		version += child.InputVersion() + inputsBelow(child)
	}
	return version
}

func (t *throttle) Restart(*bt.Node) { t.answer = bt.Idle }
