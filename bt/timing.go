package bt

import "time"

// timing finds the node that spends the most time in one tick, not counting its children.
type timing struct {
	clock      func() time.Duration
	inChildren time.Duration // of the node being ticked
	slowest    *Node
	longest    time.Duration
}

// span is an open measurement.
type span struct{ began, outer time.Duration }

func (t *timing) start() span {
	s := span{began: t.clock(), outer: t.inChildren}
	t.inChildren = 0
	return s
}

func (t *timing) stop(n *Node, s span) {
	total := t.clock() - s.began
	if own := total - t.inChildren; own > t.longest {
		t.slowest, t.longest = n, own
	}
	t.inChildren = s.outer + total
}

// TimeTicks times each node's ticks with clock, at two readings a node. nil turns that off.
func (t *Tree) TimeTicks(clock func() time.Duration) {
	t.timing = nil
	if clock != nil {
		t.timing = &timing{clock: clock}
	}
	for _, n := range t.nodes {
		n.choosePath()
	}
}

// Slowest returns the node that took longest in the last tick, or nil if ticks are not timed.
func (t *Tree) Slowest() (*Node, time.Duration) {
	if t.timing == nil {
		return nil, 0
	}
	return t.timing.slowest, t.timing.longest
}
