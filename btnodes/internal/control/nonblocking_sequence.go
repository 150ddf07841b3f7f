package control

import "btnav/bt"

func init() {
	addAs(bt.Role{Flow: bt.FlowParallel, Purpose: bt.Overlaps}, "NonblockingSequence", "Ticks all its children at every tick. Fails when one fails, and succeeds when all succeed in one tick. "+
		"Unlike Nav2's, it passes over a skipped child.",
		func() bt.TickFunc { return tickNonblocking })
}

func tickNonblocking(n *bt.Node) bt.Status {
	n.SetRunning()
	verdict := bt.Skipped
	for _, child := range n.Children() {
		status := child.Tick()
		if status == bt.Failure {
			verdict = status
			break
		}
		if status != bt.Skipped && verdict != bt.Running {
			verdict = status
		}
	}
	if verdict != bt.Running {
		n.ResetChildren()
	}
	return verdict
}
