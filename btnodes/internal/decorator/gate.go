package decorator

import "btnav/bt"

// tickIf is the rule that the …Controller nodes share: the child is ticked on a fresh start,
// while it is running, and when due. Otherwise the node is RUNNING.
func tickIf(n *bt.Node, due bool) bt.Status {
	due = due || n.Fresh() || n.Child(0).Status() == bt.Running
	n.SetRunning()
	if !due {
		return bt.Running
	}
	return n.Child(0).Tick()
}
