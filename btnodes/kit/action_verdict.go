package kit

import (
	"cmp"
	"errors"

	"btnav/bt"
	"btnav/internal/supervisor"
	"btnav/msgs"
	"btnav/ros"
)

// conclude turns a job's result into the node's status, as Nav2 does.
func (a *actionLeaf) conclude(result supervisor.Result) bt.Status {
	goal, _ := result.Goal.(*sentGoal)
	switch {
	case errors.Is(result.Err, ros.ErrRejected):
		return a.fail(Failure{Code: msgs.ErrorGoalRejected, Text: result.Err.Error(), Unanswered: true})
	case result.Err != nil:
		return a.fail(Failure{Code: a.traits.TimeoutCode, Text: result.Err.Error(), Unanswered: true})
	case result.Status == ros.GoalAborted:
		return a.abort(goal)
	case result.Status == ros.GoalCanceled:
		return a.cancelled(goal != nil)
	}
	a.setError(0, "")
	before, verdict := a.node.InputVersion(), bt.Idle
	a.node.WriteAs(goal.origin, func() { verdict = goal.succeeded() })
	if verdict == bt.Success && a.drives() && !a.Env.core.Course.Drove(goal.origin) {
		return bt.Running // the navigator starts over for the goal that replaced this one
	}
	return a.finish(verdict, before)
}

// drives reports whether the run takes the robot along a path, or to a place that the goal gave.
func (a *actionLeaf) drives() bool {
	return a.node.Role().Is(bt.Follows) || a.job.Moves && !a.job.Recovery && a.origin != 0
}

// cancelled is a success, which Nav2's Cancel nodes rely on, but not for a drive that another
// client ended: the nodes after it would take the robot to be there.
func (a *actionLeaf) cancelled(byAnother bool) bt.Status {
	if a.drives() {
		if a.Env.core.Course.Cancelled(a.node); byAnother {
			return a.fail(Failure{Code: a.traits.UnknownCode, Text: "another client cancelled the goal"})
		}
	}
	a.setError(0, "")
	before, verdict := a.node.InputVersion(), bt.Success
	a.stopped()
	if canceler, ok := a.node.Behavior().(Canceler); ok {
		verdict = canceler.Canceled()
	}
	return a.finish(verdict, before)
}

func (a *actionLeaf) abort(goal *sentGoal) bt.Status {
	code, text := goal.Diagnose()
	a.fail(Failure{Code: code, Text: cmp.Or(text, "the server aborted the goal and gave no reason; see its log")})
	a.ErrorCode.Set(cmp.Or(code, a.traits.UnknownCode))
	a.node.WriteAs(goal.origin, func() { a.verdict = goal.aborted() })
	return a.verdict
}

func (a *actionLeaf) fail(failure Failure) bt.Status {
	verdict := a.object(failure)
	before := a.node.InputVersion()
	a.stopped()
	return a.finish(verdict, before)
}

// Object says why the node fails, naming its server. A hook returns it for a result that will not do.
func (a *actionLeaf) Object(code uint16, text string) bt.Status {
	return a.object(Failure{Code: code, Text: text})
}

func (a *actionLeaf) object(failure Failure) bt.Status {
	a.setError(failure.Code, failure.Text)
	failure.Node, failure.Server = a.node, a.Server()
	return a.Report(failure)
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
