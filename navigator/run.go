package navigator

import (
	"errors"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/msgs"
)

// run is a tree at work on a goal.
type run struct {
	goal       *goal
	tree       *loadedTree
	startedAt  time.Duration
	announced  bool
	recoveries int // as of the last tick
	progress   progress
	fault      error // a panic that must end the goal
	ending     ending
}

// start runs the parked goal on a tree that remembers nothing but its author's keys.
func (nav *Navigator) start(tree *loadedTree) {
	g := nav.parked
	nav.applySettings()
	nav.host.Robot.ExpectMotion()
	// Humble's navigator lets the tree run, and some trees there need no map.
	if !nav.env.Localization.Initialized() && nav.node.Distro != msgs.Humble {
		nav.unpark(g.kind.failure(frameError, errors.New(nav.env.Localization.Trouble())))
		return
	}
	nav.parked = nil
	if nav.running != nil {
		nav.stop(replaced)
	}
	m := g.kind
	if m.last != nil && m.last != tree {
		tree.Blackboard().Adopt(m.last.Blackboard())
	}
	m.last = tree
	m.remember(tree)
	nav.running = &run{tree: tree}
	nav.host.Recoveries = tree.keys.recoveries
	nav.idle.Stop()
	nav.loop.start(milliseconds(nav.params.loopDuration), min(longestRest, nav.params.feedbackPeriod()))
	nav.assign(g)
	nav.startOver()
	if g.started != nil {
		g.started()
	}
}

// replace hands the running tree a new goal. As in Nav2, that does not halt it.
func (nav *Navigator) replace(g *goal) {
	old, outcome := nav.running.goal, nav.running.complete(replaced)
	nav.applySettings()
	nav.conclude(old, outcome)
	halted := nav.running.ending.waiting
	if nav.assign(g); halted {
		nav.startOver()
	}
}

func (nav *Navigator) assign(g *goal) {
	r := nav.running
	origin := nav.host.Course.Begin(r.goal != nil && r.goal.leadsAs(g))
	*r = run{goal: g, tree: r.tree, fault: r.fault, startedAt: nav.node.Elapsed(), progress: progress{lengths: r.progress.lengths}}
	r.tree.keys.setGoal(g, origin)
	nav.host.Failures.Begin(r.tree.Tree)
	nav.loop.wakeNow()
	if nav.pause.asked {
		nav.node.Log.Warn("The navigator is paused; the goal waits until ~/resume is called")
	}
	nav.emit(Event{Kind: GoalStarted, Goal: &g.Goal, Tree: r.tree.Tree})
}

func (nav *Navigator) startOver() {
	tree := nav.running.tree
	nav.logFault(nav.host.StartOver(tree.Tree))
	tree.keys.clearPaths()
}

func (nav *Navigator) tick(periodic bool) {
	r, env := nav.running, nav.env
	if nav.host.Observe(); r.fault != nil {
		nav.stop(r.goal.kind.failure(unknownError, r.fault))
		return
	}
	if nav.holdClocks(); nav.pause.holds() {
		nav.sendFeedback(r, periodic)
		return
	}
	if r.ending.waiting {
		nav.sendFeedback(r, periodic)
		nav.confirmArrival(r)
		return
	}
	if seen, _ := r.tree.keys.initialPose.Get(); seen != env.Localization.Initialized() || !r.announced {
		r.tree.keys.initialPose.Set(env.Localization.Initialized())
	}
	nav.treeLog.begin(nav.node, nav.params.logIdle.Get())
	status, err := r.tree.Tick(env.Localization.Now() - nav.pause.total)
	if course := &nav.host.Course; err == nil && (course.OffCourse() || status == bt.Success && !course.Served() && course.Replaced()) {
		nav.node.Log.Info("The tree finished the way to an earlier goal; starting it over for the present one")
		nav.startOver()
		nav.loop.wake()
		status = bt.Running
	}
	if err == nil && status == bt.Running {
		nav.host.Flush()
	}

	// The servers have their goals; the rest is not urgent.
	nav.announce(r)
	nav.emit(Event{Kind: Ticked, Goal: &r.goal.Goal, Tree: r.tree.Tree})
	switch {
	case err != nil:
		nav.logPanic(err)
		nav.stop(r.goal.kind.failure(unknownError, err))
	case r.fault != nil:
		nav.stop(r.goal.kind.failure(unknownError, r.fault))
	case status == bt.Success:
		nav.treeSucceeded(r)
	case status != bt.Running:
		nav.stop(nav.explainFailure(r))
	default:
		nav.updateMode()
		nav.sendFeedback(r, periodic)
		nav.treeLog.flush(nav.node)
		nav.loop.tickIn(r.tree.DueIn())
		if r.tree.Woken() {
			nav.loop.wake()
		}
		nav.loop.checkOverrun(r.tree.Tree)
	}
}

func (nav *Navigator) sendFeedback(r *run, periodic bool) {
	period, p := nav.params.feedbackPeriod(), &r.progress
	if !periodic || nav.loop.tickedAt < p.due || !r.goal.kind.wantsFeedback() {
		return
	}
	// While a simulation's clock stands, nothing changes.
	if before := p.feedback.NavigationTime; p.measure(nav, r) && (p.due == 0 || p.feedback.NavigationTime != before) {
		p.due = nav.loop.tickedAt.Truncate(period) + period
		r.goal.report(&p.feedback)
	}
}

func (nav *Navigator) announce(r *run) {
	if r.announced {
		return
	}
	r.announced = true
	poses, end := r.goal.Poses, r.goal.end()
	text := fmt.Sprintf("Navigating to (%.2f, %.2f, yaw %.2f)", end.Position.X, end.Position.Y, end.Orientation.Yaw())
	if len(poses) > 1 {
		text += fmt.Sprintf(" through %d poses", len(poses))
	} else if len(poses) == 0 {
		text = "Starting the mission"
	}
	nav.node.Log.Info(text + " with " + r.tree.title)
}
