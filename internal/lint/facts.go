package lint

import (
	"cmp"
	"slices"

	"btnav/bt"
)

// results is a set of ways to finish.
type results uint8

const (
	succeeds results = 1 << iota
	fails
	skips
	anything = succeeds | fails | skips
)

// facts are what is known of a branch, worked out from its children's.
type facts struct {
	// ends has every way in which it may finish, and endsAtOnce those on the tick that starts it.
	ends, endsAtOnce results
	// lasts says that it has work that takes many ticks.
	lasts bool
	// failsLate says that such work can fail it, and that it then starts the same work again.
	failsLate bool
	// guards hold whenever it starts such work.
	guards []guard
	// motion is its first node that moves the robot, and cancels says that it has a Cancel node.
	motion  *bt.Node
	cancels bool
	// dead is why its parent never runs it.
	dead *obstacle
}

func (l *linter) of(n *bt.Node) *facts { return &l.facts[n.UID()] }

func (l *linter) gatherFacts() {
	nodes := l.tree.Nodes()
	l.facts = make([]facts, len(nodes)+1)
	l.findWriters()
	for _, n := range slices.Backward(nodes) {
		f, forced := l.of(n), forcedResults(n)
		l.markDeadChildren(n)
		f.ends = forced | l.resultsOf(n, func(child *bt.Node) results { return l.of(child).ends })
		f.endsAtOnce = forced
		if _, isTimer := l.seconds(n); sendsGoal(n) || isTimer && flowOf(n) != bt.FlowTimeout {
			f.lasts = true
		} else {
			f.endsAtOnce |= l.resultsOf(n, func(child *bt.Node) results { return l.of(child).endsAtOnce })
		}
		if f.cancels = n.Role().Is(bt.Cancels); traitsOf(n).Moves {
			f.motion = n
		}
		for _, child := range n.Children() {
			if c := l.of(child); c.dead == nil {
				f.lasts, f.cancels, f.motion = f.lasts || c.lasts, f.cancels || c.cancels, cmp.Or(f.motion, c.motion)
			}
		}
		f.lasts = f.lasts || flowOf(n) == bt.FlowUntilFailure
		f.failsLate, f.guards = forced == 0 && l.failsLate(n), l.guardsOf(n)
	}
}

var preconditions = map[string]results{"_successIf": succeeds, "_failureIf": fails, "_skipIf": skips, "_while": skips}

func forcedResults(n *bt.Node) (forced results) {
	for _, script := range n.Scripts() {
		forced |= preconditions[script.Attr]
	}
	return forced
}

// onward is the result with which a sequence or a fallback goes on to its next child.
func onward(n *bt.Node) results {
	switch flowOf(n) {
	case bt.FlowSequence:
		return succeeds
	case bt.FlowFallback:
		return fails
	}
	return 0
}

// resultsOf gives every way in which a node may finish, from the same for its children.
func (l *linter) resultsOf(n *bt.Node, of func(*bt.Node) results) results {
	var first results
	if len(n.Children()) > 0 {
		first = of(n.Child(0))
	}
	switch flow := flowOf(n); flow {
	case bt.FlowSequence, bt.FlowFallback:
		next, found, allSkip := onward(n), results(0), skips
		for _, child := range n.Children() {
			r := of(child)
			if found, allSkip = found|r&^(next|skips), allSkip&r; r&(next|skips) == 0 {
				return found
			}
		}
		return found | next | allSkip
	case bt.FlowPassing, bt.FlowThrottle, bt.FlowRecovery:
		return first // a recovery runs, and so can fail, only after a failure
	case bt.FlowInverter:
		return rename(first, fails, succeeds)
	case bt.FlowForceSuccess:
		return rename(first, succeeds, succeeds)
	case bt.FlowForceFailure:
		return rename(first, fails, fails)
	case bt.FlowUntilFailure:
		return first & fails
	case bt.FlowTimeout:
		return first | fails
	case bt.FlowRepeat, bt.FlowRetry:
		again := succeeds
		if flow == bt.FlowRetry {
			again = fails
		}
		if count, known := l.number(n, n.Role().Count); known && count == -1 {
			return first &^ again
		} else if known && count >= 1 {
			return first
		}
		return first | again
	case bt.FlowSucceeding:
		return succeeds
	case bt.FlowFailing:
		return fails
	}
	if len(n.Children()) == 0 {
		return succeeds | fails
	}
	return anything
}

func rename(r, success, failure results) results {
	renamed := r & skips
	if r&succeeds != 0 {
		renamed |= success
	}
	if r&fails != 0 {
		renamed |= failure
	}
	return renamed
}

func (l *linter) failsLate(n *bt.Node) bool {
	if l.of(n).ends&fails == 0 {
		return false
	}
	switch flowOf(n) {
	case bt.FlowSequence, bt.FlowFallback:
		for _, child := range n.Children() {
			// After such a condition, the next start may well go another way.
			if tested, _ := condition(child); l.of(child).dead != nil || tested != nil && flowOf(tested) != unknown {
				return false
			}
			if l.of(child).failsLate {
				return true
			}
		}
	case bt.FlowPassing, bt.FlowThrottle, bt.FlowRecovery, bt.FlowForceFailure, bt.FlowUntilFailure, bt.FlowRepeat, bt.FlowRetry, bt.FlowTimeout:
		return l.of(n.Child(0)).failsLate
	}
	return sendsGoal(n)
}
