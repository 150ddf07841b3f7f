package lint

import (
	"slices"

	"btnav/bt"
)

// maxGuards bounds what is remembered of each branch.
const maxGuards = 8

// guard is a condition and the answer that it must give.
type guard struct {
	test  *bt.Node
	holds bool
}

// condition returns the condition that a branch consists of, if it does, and whether the branch
// succeeds when that does.
func condition(n *bt.Node) (test *bt.Node, same bool) {
	if same = flowOf(n) != bt.FlowInverter; !same {
		n = n.Child(0)
	}
	if n.Kind() != bt.Condition && flowOf(n) != bt.FlowEdge {
		return nil, false
	}
	return n, same
}

// guardAfter is what holds once a sequence or a fallback has gone on past this child.
func guardAfter(child *bt.Node) (guard, bool) {
	test, same := condition(child)
	next := onward(child.Parent())
	return guard{test, same == (next == succeeds)}, test != nil && next != 0
}

func (g guard) contradicts(other guard) bool {
	return g.holds != other.holds && g.test.ID() == other.test.ID() &&
		slices.EqualFunc(g.test.Ports(), other.test.Ports(), func(a, b bt.Port) bool { return a.Literal == b.Literal && a.Entry == b.Entry })
}

func (l *linter) guardsOf(n *bt.Node) (guards []guard) {
	for _, child := range n.Children() {
		if c := l.of(child); c.lasts {
			guards = append(guards, c.guards...)
			return guards[:min(len(guards), maxGuards)]
		}
		if g, ok := guardAfter(child); ok {
			guards = append(guards, g)
		}
	}
	return nil
}
