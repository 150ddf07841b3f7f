package kit

import (
	"cmp"
	"errors"
	"reflect"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// conclude turns a goal that is done into the node's status, as Nav2 does.
func (a *actionLeaf) conclude() bt.Status {
	goal := a.goal
	switch {
	case errors.Is(goal.Err, ros.ErrRejected):
		return a.fail(msgs.ErrorGoalRejected, goal.Err.Error())
	case goal.Err != nil:
		return a.fail(a.traits.TimeoutCode, goal.Err.Error())
	case goal.Status == ros.GoalAborted && a.sweptAway(goal):
		a.goal, a.queued, a.queuedAt = nil, true, a.Env.steady
		return bt.Running
	case goal.Status == ros.GoalAborted:
		return a.abort(goal)
	case goal.Status == ros.GoalCanceled:
		return a.complete(nil)
	}
	return a.complete(goal)
}

// sweptAway reports whether an abort may be only the server clearing its desk for a cancel of ours.
// Sending the goal again costs less than having every new plan wait for the old one to end.
func (a *actionLeaf) sweptAway(goal *sentGoal) bool {
	code, _ := goal.hooks.diagnose()
	return a.duringCancel && code == 0
}

// complete ends a run well. A goal that someone cancelled is nil here, and counts as a
// success: Nav2's Cancel nodes rely on it.
func (a *actionLeaf) complete(goal *sentGoal) bt.Status {
	a.withdraw()
	a.setError(0, "")
	a.Env.Failures.Resolved(a.node)
	before, verdict := a.node.InputVersion(), bt.Success
	if goal == nil {
		a.stopped()
		if canceler, ok := a.node.Behavior().(Canceler); ok {
			verdict = canceler.Canceled()
		}
	} else {
		verdict = goal.hooks.succeeded()
	}
	return a.finish(verdict, before)
}

func (a *actionLeaf) abort(goal *sentGoal) bt.Status {
	code, text := goal.hooks.diagnose()
	a.fail(code, cmp.Or(text, "the server aborted the goal and gave no reason; see its log"))
	a.ErrorCode.Set(cmp.Or(code, a.traits.UnknownCode))
	if a.verdict = goal.hooks.aborted(); a.verdict == bt.Success {
		a.Env.Failures.Resolved(a.node)
	}
	return a.verdict
}

// sendOff follows a goal that belongs to no run.
func (a *actionLeaf) sendOff(send func(ros.GoalOptions) *sentGoal) {
	goal := send(ros.GoalOptions{AcceptWithin: a.timeout(), Changed: func() {
		a.Env.goalChanged()
		a.Env.Wake()
	}})
	a.Env.errands.note(dispatch{server: a.client.Name(), moves: a.traits.Moves, owner: a.Env.errands.newRun(), goal: goal.TrackedGoal})
}

func (a *actionLeaf) fail(code uint16, text string) bt.Status {
	a.withdraw()
	verdict := a.Object(code, text)
	before := a.node.InputVersion()
	a.stopped()
	return a.finish(verdict, before)
}

// Object says why the node fails, naming its server. A hook returns it for a result that will not do.
func (a *actionLeaf) Object(code uint16, text string) bt.Status {
	a.setError(code, text)
	return a.Env.Failures.Fail(Failure{Node: a.node, Server: a.Server(), Code: code, Text: text, Secondary: a.traits.Secondary})
}

// finish keeps the verdict. Outputs that the node itself wrote to its inputs' keys, as in
// SmoothPath {path} → {path}, are no reason to run again.
func (a *actionLeaf) finish(verdict bt.Status, versionBeforeOutputs uint64) bt.Status {
	if version := a.node.InputVersion(); version != versionBeforeOutputs {
		a.version = version
		a.request.refresh()
	}
	a.verdict = verdict
	return verdict
}

func (a *actionLeaf) stopped() {
	if stopper, ok := a.node.Behavior().(Stopper); ok {
		stopper.Stopped()
	}
}

func (a *actionLeaf) setError(code uint16, text string) {
	a.ErrorCode.Set(code)
	a.ErrorMsg.Set(text)
}

// causeIn reads the fields in which Nav2's results say what went wrong.
func causeIn(result reflect.Value) (code uint16, text string) {
	if result.Kind() != reflect.Struct {
		return 0, ""
	}
	if field := result.FieldByName("ErrorCode"); field.CanUint() {
		code = uint16(field.Uint())
	}
	if field := result.FieldByName("ErrorMsg"); field.Kind() == reflect.String {
		text = field.String()
	}
	return code, text
}
