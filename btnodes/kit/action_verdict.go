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
func (a *Action[G, R, F]) conclude() bt.Status {
	goal := a.goal
	switch {
	case errors.Is(goal.Err, ros.ErrRejected):
		return a.fail(msgs.ErrorGoalRejected, goal.Err.Error())
	case goal.Err != nil:
		return a.fail(a.traits.TimeoutCode, goal.Err.Error())
	case goal.Status == ros.GoalAborted && a.sweptAway(goal.Result):
		a.goal, a.queued, a.queuedAt = nil, true, a.Env.steady
		return bt.Running
	case goal.Status == ros.GoalAborted:
		return a.abort(goal.Result)
	case goal.Status == ros.GoalCanceled:
		return a.complete(nil)
	}
	return a.complete(goal.Result)
}

// sweptAway reports whether an abort may be only the server clearing its desk for a cancel of ours.
// Sending the goal again costs less than having every new plan wait for the old one to end.
func (a *Action[G, R, F]) sweptAway(result *R) bool {
	code, _ := a.diagnose(result)
	return a.duringCancel && code == 0
}

// complete ends a run well. A goal that someone cancelled has no result, and counts as a
// success: Nav2's Cancel nodes rely on it.
func (a *Action[G, R, F]) complete(result *R) bt.Status {
	a.withdraw()
	a.setError(0, "")
	a.Env.Failures.Resolved(a.node)
	before, verdict := a.node.InputVersion(), bt.Success
	if result == nil {
		a.stopped()
		if canceler, ok := a.node.Behavior().(Canceler); ok {
			verdict = canceler.Canceled()
		}
	} else if succeeder, ok := a.node.Behavior().(Succeeder[R]); ok {
		verdict = succeeder.Succeeded(result)
	}
	return a.finish(verdict, before)
}

func (a *Action[G, R, F]) abort(result *R) bt.Status {
	code, text := a.diagnose(result)
	if text == "" && code != 0 {
		text = a.kind.ErrorName(code)
	}
	a.fail(code, cmp.Or(text, "the server aborted the goal and gave no reason; see its log"))
	a.ErrorCode.Set(cmp.Or(code, a.traits.UnknownCode))
	if aborter, ok := a.node.Behavior().(Aborter[R]); ok {
		if a.verdict = aborter.Aborted(result); a.verdict == bt.Success {
			a.Env.Failures.Resolved(a.node)
		}
	}
	return a.verdict
}

// SendOff sends a goal that belongs to no run, for an Aborter that must bring its server to rest.
// If the action moves the robot, the next motion waits for that goal's end.
func (a *Action[G, R, F]) SendOff(request *G) {
	goal := a.client.Send(request, ros.GoalOptions{AcceptWithin: a.timeout(), Changed: func() {
		a.Env.goalChanged()
		a.Env.Wake()
	}})
	a.Env.errands.note(dispatch{server: a.client.Name(), moves: a.traits.Moves, owner: a.Env.errands.newRun(), goal: goal})
}

func (a *Action[G, R, F]) fail(code uint16, text string) bt.Status {
	a.withdraw()
	verdict := a.Object(code, text)
	before := a.node.InputVersion()
	a.stopped()
	return a.finish(verdict, before)
}

// Object says why the node fails, naming its server. A hook returns it for a result that will not do.
func (a *Action[G, R, F]) Object(code uint16, text string) bt.Status {
	a.setError(code, text)
	return a.Env.Failures.Fail(Failure{Node: a.node, Server: a.Server(), Code: code, Text: text, Secondary: a.traits.Secondary})
}

// finish keeps the verdict. Outputs that the node itself wrote to its inputs' keys, as in
// SmoothPath {path} → {path}, are no reason to run again.
func (a *Action[G, R, F]) finish(verdict bt.Status, versionBeforeOutputs uint64) bt.Status {
	if a.node.InputVersion() != versionBeforeOutputs {
		a.requestChanged()
	}
	a.verdict = verdict
	return verdict
}

func (a *Action[G, R, F]) stopped() {
	if stopper, ok := a.node.Behavior().(Stopper); ok {
		stopper.Stopped()
	}
}

func (a *Action[G, R, F]) setError(code uint16, text string) {
	a.ErrorCode.Set(code)
	a.ErrorMsg.Set(text)
}

func (a *Action[G, R, F]) diagnose(result *R) (code uint16, text string) {
	if diagnoser, ok := a.node.Behavior().(Diagnoser[R]); ok {
		return diagnoser.Diagnose(result)
	}
	fields := reflect.ValueOf(result).Elem()
	if fields.Kind() != reflect.Struct {
		return 0, ""
	}
	if field := fields.FieldByName("ErrorCode"); field.CanUint() {
		code = uint16(field.Uint())
	}
	if field := fields.FieldByName("ErrorMsg"); field.Kind() == reflect.String {
		text = field.String()
	}
	return code, text
}
