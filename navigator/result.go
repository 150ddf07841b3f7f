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
	// mostMisses is how often a goal is driven to again after the robot turned out not to be there.
	mostMisses = 3
	// besideGoal is how far outside the goal's tolerance a drive that stems from an old key may end.
	besideGoal = 0.1
)

// ending is the time between a tree's success and the goal's.
type ending struct {
	waiting bool
	since   time.Duration // steady
	misses  int
}

// treeSucceeded checks that the tree's success is an arrival at the present goal. A mission has no goal to
// miss.
func (nav *Navigator) treeSucceeded(r *run) {
	course, m := &nav.host.Course, r.goal.kind
	switch drive := course.CutShort(); {
	case r.goal.Action == missionAction:
	case drive != nil:
		nav.stop(m.failure(unknownError, fmt.Errorf("%s failed: its drive was cancelled on the way, though the tree went on to succeed", drive.Name())))
		return
	case !course.Served() && !nav.isAt(r.goal):
		nav.stop(m.failure(unknownError, fmt.Errorf("%s failed: it drove to a pose that it had kept from an earlier goal", r.tree.Root().Name())))
		return
	}
	nav.halt(r)
	r.ending.waiting, r.ending.since = true, nav.node.Steady()
	nav.confirmArrival(r)
}

func (nav *Navigator) isAt(g *goal) bool {
	robot, _, ok := nav.env.Localization.Chain().Current()
	return ok && robot.Pose().Position.DistanceXY(g.end().Position) <= nav.env.Servers.Arrival.XY+besideGoal
}

// confirmArrival lets the goal succeed once the robot has stopped, its pose is in no doubt, and it is still there.
func (nav *Navigator) confirmArrival(r *run) {
	m := r.goal.kind
	if server, grace := nav.host.Supervisor.Moving(); server != "" {
		if nav.node.Steady()-r.ending.since >= nav.env.ServerTimeout+grace {
			nav.stop(m.failure(unknownError, fmt.Errorf("the tree succeeded, but %s has not confirmed that it stopped", server)))
		}
		return
	}
	switch {
	case r.goal.Action != missionAction && nav.env.Localization.Unproven():
	case r.goal.Action == missionAction || !nav.host.Missed():
		nav.stop(Outcome{Status: ros.GoalSucceeded})
	case r.ending.misses == mostMisses:
		nav.stop(m.failure(unknownError, errors.New("the tree succeeded, but each time the robot turned out not to be at the goal")))
	default:
		nav.node.Log.Info("The robot has turned out not to be at the goal; starting the tree over")
		r.ending = ending{misses: r.ending.misses + 1}
		nav.startOver()
		nav.loop.wake()
	}
}

func (nav *Navigator) explainFailure(r *run) Outcome {
	failures, m := nav.host.Failures, r.goal.kind
	cause, text := failures.Cause()
	code := cause.Code
	if code == msgs.NavigateToPoseTFError {
		code = m.unknownCode + frameError
	}
	// Another node's code on the blackboard is that of a failure that the tree has handled.
	recorded := r.tree.keys.errorCode(func(code uint16) bool { return code == cause.Code || !failures.Reported(code) })
	return Outcome{Status: ros.GoalAborted, ErrorCode: cmp.Or(recorded, code, m.unknownCode), Error: text}
}

func (nav *Navigator) halt(r *run) {
	nav.logFault(r.tree.Halt())
	nav.host.Supervisor.EndAll()
	nav.treeLog.flush(nav.node)
}

// stop ends the run. The result goes out once the robot has stopped; the next goal may start
// meanwhile, and its first motion waits too.
func (nav *Navigator) stop(outcome Outcome) {
	r := nav.running
	outcome = r.complete(outcome)
	nav.halt(r)
	nav.running, nav.pause.atBreakpoint = nil, false
	nav.loop.stop()
	nav.idle.Every(idlePeriod)
	limit := nav.env.ServerTimeout
	if r.ending.waiting {
		limit = max(0, limit-(nav.node.Steady()-r.ending.since))
	}
	nav.host.Supervisor.WhenStopped(limit, func(stillMoving string) {
		if stillMoving != "" {
			nav.node.Log.Error(fmt.Sprintf("%s has not confirmed that it stopped; the cancel stands until it does", stillMoving))
		}
		nav.conclude(r.goal, outcome)
		nav.updateMode()
	})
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
