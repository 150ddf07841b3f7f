package kit

import (
	"slices"

	"btnav/bt"
)

// Continuer is a node that embeds an Action and can take up an interrupted goal where it left
// off: it takes the progress in the last feedback out of the request.
type Continuer[G, F any] interface {
	Continue(request *G, progress *F)
}

// Pause cancels every server goal and halts nothing. The goals go out again after Resume.
func (e *Env) Pause() {
	for _, leaf := range e.errands.active {
		leaf.suspend()
	}
}

// Resume precedes the first tick after a pause. The robot may have been moved meanwhile, so a
// path that was being followed is planned again.
func (e *Env) Resume() {
	for _, leaf := range e.errands.active {
		leaf.resume()
	}
	follower, planner := e.Course.follower, e.Course.planner
	if follower == nil || planner == nil || follower.Status() != bt.Running {
		return
	}
	// Only the lowest control above both goes back, and only as far as the planner's branch.
	for branch := planner; branch.Parent() != nil; branch = branch.Parent() {
		if control := branch.Parent(); isBelow(follower, control) {
			if control.Rewind(slices.Index(control.Children(), branch)) {
				unsetPath(planner)
			}
			return
		}
	}
}

func isBelow(n, ancestor *bt.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent()
	}
	return n != nil
}

// unsetPath makes a tree that replans only when its path is invalid replan too.
func unsetPath(planner *bt.Node) {
	if port := planner.Port("path"); port != nil && port.Entry != nil {
		port.Entry.Unset()
	}
}

func (a *actionLeaf) suspend() {
	if a.goal == nil || a.goal.Done() && !a.queued {
		a.cancelSuperseded() // an update that failed has left its predecessor running
		return
	}
	a.client.DrainFeedback()
	if a.goal.Feedbacks > 0 {
		a.goal.hooks.deductProgress()
	}
	a.cancelGoals()
	// As a new run it waits for the cancelled goal to end, which an update would not.
	a.run, a.queued = a.Env.errands.newRun(), true
}

func (a *actionLeaf) resume() { a.queuedAt = a.Env.steady }
