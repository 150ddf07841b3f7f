package ros

import (
	"fmt"

	"btnav/msgs"
)

// GoalStatus is the state of a goal, with the values that it has on the wire.
type GoalStatus int8

// The states of a goal.
const (
	GoalUnknown GoalStatus = iota
	GoalAccepted
	GoalExecuting
	GoalCanceling
	GoalSucceeded
	GoalCanceled
	GoalAborted
)

// Final reports whether the goal has ended.
func (s GoalStatus) Final() bool { return s >= GoalSucceeded }

func (s GoalStatus) String() string {
	names := [...]string{"unknown", "accepted", "executing", "canceling", "succeeded", "canceled", "aborted"}
	if s < 0 || int(s) >= len(names) {
		return fmt.Sprintf("status %d", int8(s))
	}
	return names[s]
}

// The return codes of a cancel request.
const (
	cancelAccepted = 0
	cancelUnknown  = 2
	cancelTooLate  = 3
)

// The types of an action's endpoints are the action's with these endings.
const (
	sendGoalType  = "_SendGoal"
	getResultType = "_GetResult"
	feedbackType  = "_FeedbackMessage"
)

// actionEndpoint names one of an action's five endpoints. The action's own name has been
// remapped by then, and each endpoint may be remapped again.
func actionEndpoint(action, part string) string { return action + "/_action/" + part }

// readGoalID reads what a goal, a feedback and a request for a result begin with.
func readGoalID(d *msgs.Decoder) (id msgs.UUID) {
	copy(id[:], d.Raw(len(id)))
	return id
}

type acceptance struct {
	accepted bool
	stamp    msgs.Time
}

func (a *acceptance) write(e *msgs.Encoder) {
	e.Bool(a.accepted)
	msgs.TimeMsg.Encode(e, &a.stamp)
}

func (a *acceptance) read(d *msgs.Decoder) {
	a.accepted = d.Bool()
	msgs.TimeMsg.Decode(d, &a.stamp)
}
