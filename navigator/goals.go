package navigator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	firstTransformsWithin = 2 * time.Second
	lookAgainAfter        = 20 * time.Millisecond
)

// goal is an accepted goal and the way back to its client.
type goal struct {
	Goal
	kind    *goalKind
	report  func(*msgs.NavigateThroughPosesFeedback)
	started func() // may be nil
	finish  func(Outcome)
}

func (g *goal) treeName() string { return cmp.Or(g.Tree, g.kind.defaultTree.Get()) }

// end is where the goal leads. It is the zero pose for a mission.
func (g *goal) end() msgs.Pose {
	if len(g.Poses) == 0 {
		return msgs.Pose{}
	}
	return g.Poses[len(g.Poses)-1].Pose
}

func (g *goal) leadsAs(other *goal) bool {
	return slices.EqualFunc(g.Poses, other.Poses, func(a, b msgs.PoseStamped) bool { return a.Pose == b.Pose })
}

var replaced = Outcome{Status: ros.GoalAborted, Error: "replaced by a newer goal", Replaced: true}

// receive decides what becomes of a new goal. One that cannot run is accepted and then aborted,
// because a rejection has no room for the reason; a running goal is not touched by it.
func (nav *Navigator) receive(g *goal) {
	if nav.running == nil {
		nav.applySettings()
	}
	nav.host.Observe()
	if err := nav.toGlobalFrame(g.Poses); err != nil && g.Action != missionAction {
		nav.conclude(g, g.kind.failure(frameError, err))
		return
	}
	switch r := nav.running; {
	case r == nil || r.goal.kind != g.kind && nav.params.crossPreemption.Get():
		nav.unpark(replaced)
		nav.parked = g
		nav.startParked()
	case r.goal.kind != g.kind:
		nav.conclude(g, g.kind.failure(unknownError, fmt.Errorf("a %s goal is running; cancel it first", r.goal.Action)))
	case g.treeName() != r.tree.name && g.Tree != r.goal.Tree:
		nav.conclude(g, g.kind.failure(treeError, errors.New("a goal cannot replace one that runs another tree; cancel that one first")))
	default:
		nav.unpark(replaced)
		nav.replace(g)
	}
}

// startParked runs the parked goal, loading its tree first if need be. One load runs at a time,
// however many goals arrive.
func (nav *Navigator) startParked() {
	g := nav.parked
	if g == nil || nav.awaitFirstTransforms() {
		return
	}
	if tree := g.kind.cached(g.treeName()); tree != nil && !nav.params.alwaysReload.Get() && !tree.files.changed() {
		nav.start(tree)
		return
	}
	if nav.loading {
		return
	}
	nav.loading = true
	nav.load(g.kind, g.treeName(), func(tree *loadedTree, err error) {
		nav.loading = false
		switch {
		case nav.parked != g:
			nav.startParked()
		case err != nil:
			nav.unpark(g.kind.failure(treeError, err))
		default:
			nav.start(tree)
		}
	})
}

// awaitFirstTransforms holds a goal that comes so soon after activation that a localized robot's
// transforms may not have reached us yet.
func (nav *Navigator) awaitFirstTransforms() bool {
	if nav.env.Localization.Initialized() || nav.node.Steady()-nav.listeningSince >= firstTransformsWithin {
		return false
	}
	nav.lookAgain.After(lookAgainAfter)
	return true
}

func (nav *Navigator) unpark(outcome Outcome) {
	if g := nav.parked; g != nil {
		nav.parked = nil
		nav.conclude(g, outcome)
	}
}

func (nav *Navigator) cancel(id msgs.UUID) {
	outcome := Outcome{Status: ros.GoalCanceled}
	if nav.parked != nil && nav.parked.ID == id {
		nav.unpark(outcome)
	} else if nav.running != nil && nav.running.goal.ID == id {
		nav.stop(outcome)
	}
}

// conclude gives a goal its one result.
func (nav *Navigator) conclude(g *goal, outcome Outcome) {
	g.finish(outcome)
	switch {
	case outcome.ErrorCode != 0:
		nav.node.Log.Error("Goal aborted: " + outcome.Error)
	case outcome.Error != "":
		nav.node.Log.Info(fmt.Sprintf("Goal %s: %s", outcome.Status, outcome.Error))
	default:
		nav.node.Log.Info("Goal " + outcome.Status.String())
	}
	nav.emit(Event{Kind: GoalEnded, Goal: &g.Goal, Outcome: outcome})
}
