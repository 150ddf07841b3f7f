package lint

import (
	"slices"

	"btnav/bt"
)

// maxRestarts bounds what is carried down to each node.
const maxRestarts = 8

// hazards are what ancestors do to a node while it runs.
type hazards struct {
	// restarts are earlier children of reactive ancestors that start over at the next tick, and
	// so halt it.
	restarts []*restart
	// deadline is the shortest Timeout above it.
	deadline *bt.Node
}

type restart struct {
	branch   *bt.Node
	reported bool
}

// checkResets finds timers and counts that are reset before they can run out.
func (l *linter) checkResets(n *bt.Node, h hazards) {
	l.checkParentKeepsIt(n)
	l.checkDeadline(n, &h)
	if forcedResults(n) != 0 || flowOf(n) == unknown && len(n.Children()) > 0 || flowOf(n) == bt.FlowChoice {
		h.restarts = nil // it may hold its branch back for just as long as the other would start
	}
	for _, r := range h.restarts {
		r.reported = r.reported || l.warnOfRestart(n, r.branch)
	}
	for _, child := range n.Children() {
		f := l.of(child)
		if f.dead != nil {
			continue
		}
		l.checkResets(child, h)
		if passed, ok := guardAfter(child); ok && len(h.restarts) > 0 {
			h.restarts = slices.DeleteFunc(slices.Clone(h.restarts), func(r *restart) bool {
				return slices.ContainsFunc(l.of(r.branch).guards, passed.contradicts)
			})
		}
		if isReactive(n) && len(h.restarts) < maxRestarts && l.startsOver(child) {
			h.restarts = append(slices.Clip(h.restarts), &restart{branch: child})
		}
	}
}

// startsOver reports whether a reactive node, having gone on past this child, finds it RUNNING at
// the next tick. A child that can succeed at once may well do so once its work is done.
func (l *linter) startsOver(child *bt.Node) bool {
	f := l.of(child)
	if onward(child.Parent()) == fails {
		return f.failsLate
	}
	return f.lasts && f.endsAtOnce&(succeeds|skips) == 0
}

func (l *linter) warnOfRestart(n, branch *bt.Node) bool {
	parent := branch.Parent()
	count, counted := l.number(n, n.Role().Count)
	_, isTimer := l.seconds(n)
	var effect string
	switch flow := flowOf(n); {
	case l.of(n).lasts && (flow == bt.FlowRecovery || flow == bt.FlowRetry) && (!counted || count >= 1):
		effect = "never uses up its retries, so a failure that lasts loops for ever"
	case isTimer:
		effect = "is reset before it can expire"
	case l.of(n).motion == n && onward(parent) == succeeds:
		effect = "is cancelled as soon as it starts"
	default:
		return false
	}
	if onward(parent) == succeeds {
		l.warn(n, "%s: at the next tick %s starts %s again, and halts this node while that runs. Use a Sequence or a PipelineSequence there",
			effect, cite(parent, n), cite(branch, n))
	} else {
		l.warn(n, "%s: after %s fails, %s starts it again at the next tick and halts this node. "+
			"Use a Fallback there, or put the opposite of that branch's condition in front of this node",
			effect, cite(branch, n), cite(parent, n))
	}
	return true
}

func (l *linter) checkDeadline(n *bt.Node, h *hazards) {
	length, isTimer := l.seconds(n)
	if !isTimer {
		return
	}
	if h.deadline != nil {
		if limit, _ := l.seconds(h.deadline); length > limit {
			l.warn(n, "never reaches its %.6g s: %s halts it and fails after %.6g s. Make this time the shorter one", length, cite(h.deadline, n), limit)
			return
		}
	}
	if flowOf(n) == bt.FlowTimeout {
		h.deadline = n
	}
}

// checkParentKeepsIt is for the nodes that work only if they are ticked again with no reset.
func (l *linter) checkParentKeepsIt(n *bt.Node) {
	flow := flowOf(n)
	if flow != bt.FlowStopwatch && flow != bt.FlowThrottle || flow == bt.FlowStopwatch && keptAfter(n, fails) || flow == bt.FlowThrottle && keptAfter(n, succeeds) {
		return
	}
	resetter := "the navigator"
	if n.Parent() != nil {
		resetter = cite(n.Parent(), n)
	}
	switch {
	case flow == bt.FlowThrottle:
		l.warn(n, "has no effect: %s resets it whenever its child succeeds, so the child runs each time this node is reached, and never in between. "+
			"Put it directly under a PipelineSequence, before the node that keeps running", resetter)
	case n.Port("seconds") != nil:
		l.warn(n, "never expires: %s resets it after each failure, so it starts from zero and always fails. "+
			`Use a Timeout above the work, a RateController to repeat it, or since="first_loss" to time a loss of localization`, resetter)
	default:
		l.warn(n, "never succeeds: %s resets it after each failure, so it measures from zero again. "+
			"Use a DistanceController, or make this the first of a WhileDoElse's three children", resetter)
	}
}

// keptAfter reports whether a node that has finished like this may be ticked again with no reset.
func keptAfter(n *bt.Node, result results) bool {
	parent := n.Parent()
	if parent == nil || parent.Kind() != bt.Control {
		return false
	}
	siblings := parent.Children()
	switch role := parent.Role(); {
	case isPipeline(parent):
		return result == succeeds && n != siblings[len(siblings)-1]
	case role.Is(bt.Overlaps):
		return result == succeeds
	case role.Flow == bt.FlowChoice && role.Is(bt.Reacts):
		return n == siblings[0] && (result == succeeds || len(siblings) == 3)
	case role.Flow == bt.FlowChoice:
		return n == siblings[0] && result == fails && len(siblings) == 2
	}
	return flowOf(parent) == unknown
}
