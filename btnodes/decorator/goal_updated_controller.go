package decorator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("GoalUpdatedController", "Runs its child at the start and again for each change of the goal, and is RUNNING in between.",
		func() *goalUpdatedController { return &goalUpdatedController{} })
}

type goalUpdatedController struct{ kit.GoalWatch }

// Tick starts a running child again for a change: it is at work on the old goal, and no later
// change would come to correct that.
func (g *goalUpdatedController) Tick(n *bt.Node) bt.Status {
	changed := g.GoalChanged()
	if changed {
		n.ResetChildren()
	}
	return tickIf(n, changed)
}
