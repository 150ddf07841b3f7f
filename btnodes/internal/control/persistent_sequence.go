package control

import (
	"errors"

	"btnav/bt"
)

func init() {
	add("PersistentSequence", "A sequence that keeps its place on the blackboard, so that it goes on from there after a halt. "+
		"As in Nav2, the place outlives the goal. Unlike Nav2's, it halts a running child that it leaves behind.",
		func() *persistentSequence { return &persistentSequence{} })
}

type persistentSequence struct {
	Place bt.InOut[int] `port:"current_child_idx" help:"The child to tick next; the tree must set it first"`
}

func (p *persistentSequence) Tick(n *bt.Node) bt.Status {
	place, ok := p.Place.Get()
	if !ok || place < 0 {
		return n.Abort(errors.New(`port current_child_idx needs a key that holds 0 or more; set it first, as in <Script code="place := 0"/>`))
	}
	n.SetRunning()
	verdict := bt.Success
	for place < len(n.Children()) && verdict == bt.Success {
		switch n.Child(place).Tick() {
		case bt.Running:
			p.haltOthers(n, place)
			return bt.Running
		case bt.Failure:
			verdict = bt.Failure
		default:
			place++
			p.Place.Set(place)
		}
	}
	n.ResetChildren()
	p.Place.Set(0)
	return verdict
}

// haltOthers stops the child that was left behind if the tree itself moved the place.
func (*persistentSequence) haltOthers(n *bt.Node, place int) {
	for i, child := range n.Children() {
		if i != place && child.Status() == bt.Running {
			child.Reset()
		}
	}
}
