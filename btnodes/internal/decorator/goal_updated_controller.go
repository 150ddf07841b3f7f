package decorator

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

func init() {
	addAs(throttling, "GoalUpdatedController", "Runs its child at the start and again for each change of the goal, and is RUNNING in between. "+
		"Unlike Nav2's, it does not lose a change that comes while its child runs.",
		func() *goalUpdatedController { return &goalUpdatedController{} })
}

type goalUpdatedController struct {
	part.GoalWatch
	due bool
}

// Tick keeps a change that comes while the child runs for afterwards: that run is for the old goal.
func (g *goalUpdatedController) Tick(n *bt.Node) bt.Status {
	due := g.GoalChanged() || g.due
	g.due = due && n.Child(0).Status() == bt.Running
	return tickIf(n, due)
}

func (g *goalUpdatedController) Restart(*bt.Node) { g.due = false }
