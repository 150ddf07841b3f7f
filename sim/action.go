package sim

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

const (
	// startDelay is from accepting a goal to its first cycle.
	startDelay  = 3 * time.Millisecond
	cyclePeriod = 50 * time.Millisecond
)

// cycle does one round of a goal's work. It returns errBusy to be called again, nil for
// success, and any other error, best made by fail, to abort.
type cycle[R, F any] func(elapsed time.Duration, result *R, feedback *F) error

var errBusy = errors.New("the goal is still running")

type failure struct {
	code uint16
	text string
}

func (f failure) Error() string { return f.text }

func fail(code uint16, format string, args ...any) error {
	return failure{code, fmt.Sprintf(format, args...)}
}

// habits is how one action server differs from the others.
type habits struct {
	unknownError uint16
	moves        bool
	// computes marks a server that does its work in one piece, and so can be made slow.
	computes bool
	// rejects the goals that it finds fault with, as every server does on Lyrical.
	rejects  bool
	goalType *dynamic.Message // of a script
	// parameters, if set, are served for as long as the action is.
	parameters *section
}

// action treats goals as Nav2's SimpleActionServer does. One runs and one may be parked; a
// cancel or a parked goal is noticed at the next cycle, and whatever is displaced is aborted.
type action[G, R, F any] struct {
	server
	habits
	vet             func(*G) error
	begin           func(*G) cycle[R, F]
	timer           *ros.Timer
	accepting       *Call
	driving         bool
	current, parked *job[G, R, F]
}

type job[G, R, F any] struct {
	goal     *ros.ServerGoal[G, R, F]
	call     *Call
	cycle    cycle[R, F]
	began    time.Duration
	verdict  error         // of the last cycle
	readyAt  time.Duration // when a slow server has done the work that led to the verdict
	result   R
	feedback F
}

// addAction serves an action, in the distros that have it. begin is called as a goal starts to run.
func addAction[G, R, F any](s *Sim, name string, kind msgs.Action[G, R, F], h habits, begin func(*G) cycle[R, F]) {
	addVettingAction(s, name, kind, h, func(*G) error { return nil }, begin)
}

// addVettingAction is addAction for a server that finds fault with some goals. Unless it rejects
// those, it accepts and aborts them.
func addVettingAction[G, R, F any](s *Sim, name string, kind msgs.Action[G, R, F], h habits, vet func(*G) error, begin func(*G) cycle[R, F]) {
	if !kind.Distros.Has(s.distro()) {
		return
	}
	h.rejects = h.rejects || s.distro() >= msgs.Lyrical
	a := &action[G, R, F]{server: server{name: name, isAction: true, canBeSlow: h.computes, requestType: h.goalType}, habits: h, vet: vet, begin: begin}
	a.open = func() (ros.Closer, error) {
		a.timer = a.node.NewTimer(a.run)
		group := new(ros.Group)
		group.Add(ros.NewActionServer(a.node, kind, name, ros.ActionHandler[G, R, F]{Accept: a.accept, Start: a.start, KeptResults: keptResults}))
		if h.parameters != nil {
			h.parameters.serve(a.node, group)
		}
		return group, group.Check()
	}
	a.drop = func() { a.endAll(ByKill) }
	s.addServer(&a.server)
}

func (a *action[G, R, F]) accept(request *G, decide func(bool)) {
	a.receive(request, func(call *Call) {
		a.accepting = call
		if a.rejects {
			if err := a.vet(request); err != nil {
				call.Error = err.Error()
			}
		}
		decide(call.Error == "")
		if a.accepting != nil { // start did not take it
			a.sim.end(call, Rejected, ByServer)
		}
	})
}

func (a *action[G, R, F]) start(goal *ros.ServerGoal[G, R, F]) {
	j := &job[G, R, F]{goal: goal, call: a.accepting}
	j.call.GoalID, a.accepting = goal.ID, nil
	if a.current == nil {
		a.current = j
		a.timer.After(startDelay)
		return
	}
	a.finish(a.parked, Aborted, ByPreemption)
	a.parked = j
}

func (a *action[G, R, F]) run() {
	now := a.sim.node.Steady()
	// A server that is computing takes no new goal, and on Humble does not hear a cancel.
	computing := a.current.readyAt > 0
	if (a.current.canceling() || a.parked.canceling()) && (!computing || a.sim.distro() > msgs.Humble) {
		a.endAll(ByCancel)
		return
	}
	if a.parked != nil && !computing {
		a.finish(a.current, Aborted, ByPreemption)
		a.current, a.parked = a.parked, nil
	}
	j := a.current
	if !computing {
		if j.verdict = a.work(j); errors.Is(j.verdict, errBusy) {
			j.goal.Feedback(&j.feedback)
			a.timer.After(cyclePeriod)
			return
		}
		j.readyAt = now + a.workTime
	}
	if now < j.readyAt {
		a.timer.After(min(j.readyAt-now, cyclePeriod))
		return
	}
	a.conclude(j)
	next := a.parked
	if a.rest(); next != nil {
		a.current = next
		a.timer.After(startDelay)
	}
}

func (a *action[G, R, F]) work(j *job[G, R, F]) error {
	if a.failing {
		return fail(a.errorCode, "injected failure")
	}
	now := a.sim.node.Steady()
	if j.cycle == nil {
		if !a.rejects {
			if err := a.vet(j.goal.Request); err != nil {
				return err
			}
		}
		j.cycle, j.began = a.begin(j.goal.Request), now
		a.driving, j.call.Drove, j.call.DroveAt = a.moves, a.moves, now
	}
	return j.cycle(now-j.began, &j.result, &j.feedback)
}

func (a *action[G, R, F]) conclude(j *job[G, R, F]) {
	if j.verdict != nil {
		reason, _ := errors.AsType[failure](j.verdict)
		j.call.ErrorCode, j.call.Error = cmp.Or(reason.code, a.unknownError), j.verdict.Error()
		setField(&j.result, "ErrorCode", j.call.ErrorCode)
		setField(&j.result, "ErrorMsg", j.call.Error)
		a.finish(j, Aborted, ByServer)
		return
	}
	if a.computes {
		took := startDelay + j.readyAt - j.began
		setField(&j.result, "PlanningTime", took)
		setField(&j.result, "SmoothingDuration", took)
	}
	a.finish(j, Succeeded, ByServer)
}

// endAll is also the end of a goal that arrived while its predecessor was being cancelled.
func (a *action[G, R, F]) endAll(by Ending) {
	if a.current == nil {
		return
	}
	for _, j := range []*job[G, R, F]{a.current, a.parked} {
		if j.canceling() && by == ByCancel {
			a.finish(j, Canceled, by)
		} else {
			a.finish(j, Aborted, by)
		}
	}
	a.rest()
}

func (a *action[G, R, F]) rest() {
	if a.driving {
		a.driving = false
		a.sim.stop()
		a.sim.controller.reset()
	}
	a.current, a.parked = nil, nil
	a.timer.Stop()
}

var goalStatuses = map[Outcome]ros.GoalStatus{Succeeded: ros.GoalSucceeded, Aborted: ros.GoalAborted, Canceled: ros.GoalCanceled}

func (a *action[G, R, F]) finish(j *job[G, R, F], outcome Outcome, by Ending) {
	if j == nil {
		return
	}
	a.sim.end(j.call, outcome, by)
	if outcome == Succeeded {
		j.call.PathOut = fingerprint(field[msgs.Path](&j.result, "Path"))
	}
	if by != ByKill {
		j.goal.Finish(goalStatuses[outcome], j.result)
	}
}

func (j *job[G, R, F]) canceling() bool { return j != nil && j.goal.Status() == ros.GoalCanceling }

// keptResults is few, since results hold paths and clients fetch theirs at once.
const keptResults = 32
