package lint

import (
	"fmt"
	"strconv"

	"btnav/bt"
)

// obstacle is the node that keeps a branch from running, what it does, and the remedy.
type obstacle struct {
	node     *bt.Node
	why, fix string
}

const (
	neverSucceeds = "never succeeds"
	neverFails    = "never fails"
	reorderFix    = "Put it before that node, or let that node end the other way"
	testFix       = "Give that node a way to end like that, or remove this branch"
)

func (l *linter) markDeadChildren(n *bt.Node) {
	children := n.Children()
	// unless marks a child that runs only once the first has ended in a given way.
	unless := func(result results, child int, why string) {
		if child < len(children) && l.of(children[0]).ends&result == 0 {
			l.of(children[child]).dead = &obstacle{children[0], why, testFix}
		}
	}
	switch flow := flowOf(n); flow {
	case bt.FlowSequence:
		l.markAfterDeadEnd(n, succeeds|skips, neverSucceeds)
	case bt.FlowFallback:
		l.markAfterDeadEnd(n, fails|skips, neverFails)
	case bt.FlowRoundRobin:
		l.markAfterDeadEnd(n, anything, "never ends")
	case bt.FlowChoice:
		if n.Port("variable") != nil {
			l.markDeadCases(n)
		} else {
			unless(succeeds, 1, neverSucceeds)
			unless(fails, 2, neverFails)
		}
	case bt.FlowRecovery, bt.FlowRepeat, bt.FlowRetry:
		if flow == bt.FlowRecovery {
			unless(fails, 1, neverFails)
		}
		if count, known := l.number(n, n.Role().Count); known && count < 1 && (count != -1 || flow == bt.FlowRecovery) {
			l.of(children[len(children)-1]).dead = &obstacle{n, fmt.Sprintf("has %s=%v", n.Role().Count, count), "Raise that number, or remove this branch"}
		}
	}
}

func (l *linter) markAfterDeadEnd(n *bt.Node, goesOn results, why string) {
	var blocked *obstacle
	for _, child := range n.Children() {
		f := l.of(child)
		if f.dead = blocked; blocked == nil && f.ends&goesOn == 0 {
			blocked = &obstacle{child, why, reorderFix}
		}
	}
}

func (l *linter) markDeadCases(n *bt.Node) {
	first := map[string]string{}
	for i, child := range n.Children()[:len(n.Children())-1] {
		name := "case_" + strconv.Itoa(i+1)
		value, known := l.text(n, name)
		if earlier := first[value]; known && earlier != "" {
			l.of(child).dead = &obstacle{n, fmt.Sprintf("has the same value in %s as in %s", name, earlier), "Give each case its own value"}
		} else if known {
			first[value] = name
		}
	}
}

// checkBranches reports the branches that never run, and lists the nodes outside them.
func (l *linter) checkBranches(n *bt.Node) {
	l.live = append(l.live, n)
	var reported *obstacle
	for _, child := range n.Children() {
		switch dead := l.of(child).dead; dead {
		case nil:
			l.checkBranches(child)
		case reported:
		default:
			reported = dead
			l.warn(child, "can never run, since %s %s. %s", cite(dead.node, child), dead.why, dead.fix)
		}
	}
}
