package lint

import "btnav/bt"

// checkMotions finds two motions in branches that run side by side.
func (l *linter) checkMotions() {
	for _, n := range l.live {
		if flowOf(n) != bt.FlowParallel && !isPipeline(n) {
			continue
		}
		var earlier *bt.Node
		for _, child := range n.Children() {
			f := l.of(child)
			if f.motion == nil || f.dead != nil || f.cancels && !isPipeline(n) {
				continue
			}
			if earlier != nil {
				l.warn(f.motion, "and %s can run at once under %s. Only one motion runs at a time, so the later one waits for the other, "+
					"and fails if that outlasts the server time-out. Put them in a Sequence, or in branches that halt each other",
					cite(earlier, f.motion), cite(n, f.motion))
				break
			}
			if !isPipeline(n) || !f.cancels && runsAgain(child) {
				earlier = f.motion
			}
		}
	}
}

// runsAgain reports whether a finished child of a pipeline starts anew when it is ticked again.
// An action repeats its result instead, and a node such as RunOnce may.
func runsAgain(child *bt.Node) bool {
	for flowOf(child) != unknown && len(child.Children()) == 1 && len(child.Child(0).Children()) > 0 {
		child = child.Child(0)
	}
	return flowOf(child) != unknown && forcedResults(child) == 0
}
