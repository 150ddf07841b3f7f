package decorator

import "btnav/bt"

func init() {
	add("SingleTrigger", "Runs its child to its end once, and then fails until it is reset.", func() bt.TickFunc { return tickSingleTrigger })
}

func tickSingleTrigger(n *bt.Node) bt.Status {
	if n.Status().Done() {
		return bt.Failure
	}
	n.SetRunning()
	return n.Child(0).Tick()
}
