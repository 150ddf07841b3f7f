package navigator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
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
}

// start runs the parked goal on a tree that remembers nothing but its author's keys.
func (nav *Navigator) start(tree *loadedTree) {
	g := nav.parked
	nav.applySettings()
	nav.env.Localization.Expect()
	// Humble's navigator lets the tree run, and some trees there need no map.
	if !nav.env.Localization.Initialized() && nav.node.Distro != msgs.Humble {
		nav.unpark(g.mission.failure(frameError, errors.New(nav.env.Localization.Trouble())))
		return
	}
	nav.parked = nil
	if nav.running != nil {
		nav.stop(replaced)
	}
	m := g.mission
	if m.last != nil && m.last != tree {
		tree.Blackboard().Adopt(m.last.Blackboard())
	}
	m.last = tree
	m.remember(tree)
	nav.running = &run{tree: tree}
	nav.env.Recoveries = tree.keys.recoveries
	nav.idle.Stop()
	nav.loop.start(milliseconds(nav.params.loopDuration))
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
	nav.assign(g)
}

func (nav *Navigator) assign(g *goal) {
	r := nav.running
	*r = run{goal: g, tree: r.tree, fault: r.fault, startedAt: nav.node.Elapsed(), progress: progress{lengths: r.progress.lengths}}
	r.tree.keys.setGoal(g)
	nav.env.Course.Begin(g.end())
	nav.env.Failures.Clear()
	nav.loop.wakeNow()
	nav.emit(Event{Kind: GoalStarted, Goal: &g.Goal, Tree: r.tree.Tree})
}

func (nav *Navigator) startOver() {
	tree := nav.running.tree
	nav.logFault(tree.Restart())
	tree.keys.clearPaths()
	tree.lastFailed = tree.Root()
	nav.env.Course.StartOver()
}

func (nav *Navigator) tick(periodic bool) {
	r, env := nav.running, nav.env
	if env.Observe(); r.fault != nil {
		nav.stop(r.goal.mission.failure(unknownError, r.fault))
		return
	}
	if nav.paused {
		nav.holdClocks()
		nav.sendFeedback(r, periodic)
		return
	}
	if seen, _ := r.tree.keys.initialPose.Get(); seen != env.Localization.Initialized() || !r.announced {
		r.tree.keys.initialPose.Set(env.Localization.Initialized())
	}
	nav.treeLog.begin(nav.node, nav.params.logIdle.Get())
	status, err := r.tree.Tick(env.Localization.Now() - nav.held)
	if err == nil && (env.Course.OffCourse() || status == bt.Success && !env.Course.Served()) {
		nav.node.Log.Info("The tree finished the way to an earlier goal; starting it over for the present one")
		nav.startOver()
		nav.loop.wake()
		status = bt.Running
	}
	if err == nil && status == bt.Running {
		env.Flush()
	}

	// The servers have their goals; the rest is not urgent.
	nav.announce(r)
	nav.emit(Event{Kind: Ticked, Goal: &r.goal.Goal, Tree: r.tree.Tree})
	switch {
	case err != nil:
		nav.logPanic(err)
		nav.stop(r.goal.mission.failure(unknownError, err))
	case r.fault != nil:
		nav.stop(r.goal.mission.failure(unknownError, r.fault))
	case status == bt.Success:
		nav.stop(Outcome{Status: ros.GoalSucceeded})
	case status != bt.Running:
		nav.stop(nav.explainFailure(r))
	default:
		nav.updateMode()
		nav.sendFeedback(r, periodic)
		nav.treeLog.flush(nav.node)
		if r.tree.Woken() {
			nav.loop.wake()
		}
		nav.loop.checkOverrun(r.tree.Tree)
	}
}

func (nav *Navigator) sendFeedback(r *run, periodic bool) {
	if periodic && r.goal.mission.wantsFeedback() && r.progress.measure(nav, r) {
		r.goal.report(&r.progress.feedback)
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

func (nav *Navigator) explainFailure(r *run) Outcome {
	cause, m := nav.env.Failures.Cause(r.tree.lastFailed), r.goal.mission
	if cause.Code == msgs.NavigateToPoseTFError {
		cause.Code = m.unknownCode + frameError
	}
	return Outcome{Status: ros.GoalAborted, ErrorCode: cmp.Or(r.tree.keys.errorCode(), cause.Code, m.unknownCode), Error: cause.String()}
}

// stop halts the tree. The result goes out once the robot has stopped; the next goal may start
// meanwhile, and its first motion waits too.
func (nav *Navigator) stop(outcome Outcome) {
	r := nav.running
	outcome = r.complete(outcome)
	nav.logFault(r.tree.Halt())
	nav.env.Withdraw()
	nav.running, nav.paused = nil, false
	nav.loop.stop()
	nav.idle.Every(idlePeriod)
	nav.env.WhenStopped(func(stillMoving string) {
		if stillMoving != "" {
			nav.node.Log.Error(fmt.Sprintf("%s has not confirmed that it stopped; the cancel stands until it does", stillMoving))
		}
		nav.conclude(r.goal, outcome)
		nav.updateMode()
	})
	nav.treeLog.flush(nav.node)
}

// complete adds what the blackboard knows to an outcome.
func (r *run) complete(outcome Outcome) Outcome {
	outcome.Recoveries, _ = r.tree.keys.recoveries.Get()
	if r.goal.Action != throughPosesAction {
		return outcome
	}
	statuses, _ := r.tree.keys.statuses.Get()
	outcome.Waypoints = slices.Clone(statuses)
	for i := range outcome.Waypoints {
		if status := &outcome.Waypoints[i].WaypointStatus; *status == msgs.WaypointPending && outcome.Status == ros.GoalSucceeded {
			*status = msgs.WaypointCompleted
		} else if *status == msgs.WaypointPending {
			*status = msgs.WaypointFailed
		}
	}
	return outcome
}
