package bt

// Hook lets a debugger steer a node. It returns Success or Failure to force that result, Skipped
// to change nothing, or Running to hold the node where it is and be asked again at the next tick.
type Hook func(n *Node, at Moment) Status

// Moment says when a Hook is asked: before each tick, and after each that finishes the node.
type Moment struct {
	After bool
	// Repeat is false only as the node starts, and as it first finishes.
	Repeat bool
}

// SetHook gives the node a hook for as long as its tree lives, in place of any earlier one.
func (n *Node) SetHook(hook Hook) {
	if n.hooked == nil {
		n.hooked = &hooked{}
	}
	n.hooked.hook = hook
	n.choosePath()
}

// hooked is a node's hook, and where that is holding the node.
type hooked struct {
	hook    Hook
	holding bool
	was     Status // the node's status before it was held
	result  Status // its own result, if it is held after finishing
}

func (h *hooked) tick(n *Node) Status {
	if !h.holding || n.status != Running { // a reset ends a hold
		h.was, h.result = n.status, Idle
	}
	h.holding = false
	if h.result == Idle {
		verdict := h.hook(n, Moment{Repeat: h.was != Idle})
		if verdict == Running {
			return h.hold(n)
		}
		n.setStatus(h.was)
		if !verdict.Done() {
			verdict = n.tickBehavior()
		} else if n.status == Running {
			n.Reset() // a forced result must not leave the node's work running
		}
		if !verdict.Done() {
			return verdict
		}
		h.result = verdict
	}
	switch verdict := h.hook(n, Moment{After: true, Repeat: h.was.Done()}); {
	case verdict == Running:
		return h.hold(n)
	case verdict.Done():
		return verdict
	}
	return h.result
}

func (h *hooked) hold(n *Node) Status {
	h.holding = true
	return n.Pending()
}
