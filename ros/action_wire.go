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

// identified is a goal, a feedback or nothing, behind its goal's id.
type identified[T any] struct {
	id   msgs.UUID
	body T
}

type acceptance struct {
	accepted bool
	stamp    msgs.Time
}

type outcome[R any] struct {
	status GoalStatus
	result R
}

// actionWire holds the types and names of the five endpoints of an action.
type actionWire[G, R, F any] struct {
	name      string
	sendGoal  msgs.Service[identified[G], acceptance]
	getResult msgs.Service[identified[struct{}], outcome[R]]
	feedback  msgs.Type[identified[F]]
}

func (w *actionWire[G, R, F]) endpoint(part string) string { return w.name + "/_action/" + part }

// newActionWire remaps the action's own name; each endpoint may then be remapped again.
func newActionWire[G, R, F any](n *Node, kind msgs.Action[G, R, F], name string) (*actionWire[G, R, F], error) {
	resolved, err := n.Resolve(name, AnyName)
	if err != nil {
		return nil, err
	}
	w := &actionWire[G, R, F]{name: resolved, feedback: identify(kind.Name+"_FeedbackMessage", kind.Feedback)}
	w.sendGoal.Name = kind.Name + "_SendGoal"
	w.sendGoal.Request = identify(w.sendGoal.Name+"_Request", kind.Goal)
	w.sendGoal.Response = msgs.Type[acceptance]{
		Name: w.sendGoal.Name + "_Response",
		Encode: func(e *msgs.Encoder, a *acceptance) {
			e.Bool(a.accepted)
			msgs.TimeMsg.Encode(e, &a.stamp)
		},
		Decode: func(d *msgs.Decoder, a *acceptance) {
			a.accepted = d.Bool()
			msgs.TimeMsg.Decode(d, &a.stamp)
		},
	}
	w.getResult.Name = kind.Name + "_GetResult"
	w.getResult.Request = identify(w.getResult.Name+"_Request", msgs.Type[struct{}]{
		Encode: func(*msgs.Encoder, *struct{}) {},
		Decode: func(*msgs.Decoder, *struct{}) {},
	})
	w.getResult.Response = msgs.Type[outcome[R]]{
		Name: w.getResult.Name + "_Response",
		Encode: func(e *msgs.Encoder, o *outcome[R]) {
			e.Int8(int8(o.status))
			kind.Result.Encode(e, &o.result)
		},
		Decode: func(d *msgs.Decoder, o *outcome[R]) {
			o.status = GoalStatus(d.Int8())
			kind.Result.Decode(d, &o.result)
		},
	}
	return w, nil
}

func identify[T any](name string, body msgs.Type[T]) msgs.Type[identified[T]] {
	return msgs.Type[identified[T]]{
		Name: name,
		Encode: func(e *msgs.Encoder, m *identified[T]) {
			e.Raw(m.id[:])
			body.Encode(e, &m.body)
		},
		Decode: func(d *msgs.Decoder, m *identified[T]) {
			copy(m.id[:], d.Raw(len(m.id)))
			body.Decode(d, &m.body)
		},
	}
}
