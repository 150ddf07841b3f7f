package condition

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowEdge}, "GoalUpdated", "Succeeds once for each change of the goal while this node is being ticked. "+
		"Unlike Nav2's, it also does so under a reactive parent, which resets it at every tick, and so can cut a recovery short.", func() *goalUpdated { return &goalUpdated{} })
	addAs(bt.Role{Flow: bt.FlowEdge}, "GlobalUpdatedGoal", "Succeeds at its first tick for a goal, and then once for each change of the goal.",
		func() *globalUpdatedGoal { return &globalUpdatedGoal{} })
}

type goalUpdated struct {
	kit.Base
	part.GoalWatch

	watching bool
	tickedAt uint64
}

// Tick overlooks a reset between two ticks in a row. A reactive parent makes one at every tick,
// and under such a parent is where this node is meant to interrupt a recovery.
func (g *goalUpdated) Tick(n *bt.Node) bt.Status {
	watching := g.watching && (!n.Fresh() || g.Env.Ticks()-g.tickedAt <= 1)
	g.watching, g.tickedAt = true, g.Env.Ticks()
	return bt.StatusOf(g.GoalChanged() && watching)
}

func (g *goalUpdated) Restart(*bt.Node) { g.watching = false }

type globalUpdatedGoal struct {
	part.GoalWatch
	watching bool
}

func (g *globalUpdatedGoal) Tick(*bt.Node) bt.Status {
	updated := g.GoalChanged() || !g.watching
	g.watching = true
	return bt.StatusOf(updated)
}

func (g *globalUpdatedGoal) Restart(*bt.Node) { g.watching = false }
