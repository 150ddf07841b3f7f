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
	case goal.Status == ros.GoalAborted:
		code, text := a.diagnose(goal.Result)
		if text == "" && code != 0 {
			text = a.kind.ErrorName(code)
		}
		return a.fail(code, cmp.Or(text, "the server aborted the goal and gave no reason; see its log"))
	}
	a.withdraw()
	a.setError(0, "")
	a.Env.Failures.Resolved(a.node)
	// A goal that someone cancelled counts as a success: Nav2's Cancel nodes rely on it.
	if goal.Status == ros.GoalCanceled {
		a.stopped()
		if canceler, ok := a.node.Behavior().(Canceler); ok {
			return a.finish(canceler.Canceled(), a.node.InputVersion())
		}
	} else if succeeder, ok := a.node.Behavior().(Succeeder[R]); ok {
		before := a.node.InputVersion()
		return a.finish(succeeder.Succeeded(goal.Result), before)
	}
	return a.finish(bt.Success, a.node.InputVersion())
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
