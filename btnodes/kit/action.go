package kit

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// Action is the leaf behind every node that sends goals of type G. A node embeds it, adds its
// own ports, and implements Requester[G]. It never waits: a tick only looks at what has arrived.
// Its goal is cancelled once the node no longer runs, whichever methods the node overrides.
type Action[G, R, F any] struct {
	actionLeaf
	messages actionMessages[G, R, F]
}

// NewAction returns the leaf for a node's constructor to embed.
func NewAction[G, R, F any](kind msgs.Action[G, R, F], traits Traits) (a Action[G, R, F]) {
	a.Retype(kind, traits)
	return a
}

// Retype is for a node that learns its type at load. It precedes Attach.
func (a *Action[G, R, F]) Retype(kind msgs.Action[G, R, F], traits Traits) {
	a.messages.kind, a.typeName, a.distros, a.traits = kind, kind.Name, kind.Distros, traits
}

// Type describes the action, for a test's server.
func (a *Action[G, R, F]) Type() msgs.Action[G, R, F] { return a.messages.kind }

// CheckHooks implements bt.HookChecker.
func (a *Action[G, R, F]) CheckHooks(node reflect.Type) error {
	return errors.Join(
		a.Base.CheckHooks(node),
		bt.CheckHook[func(*G) error](node.MethodByName("Request")),
		bt.CheckHook[func()](node.MethodByName("Started")),
		bt.CheckHook[func()](node.MethodByName("Sending")),
		bt.CheckHook[func(*R) bt.Status](node.MethodByName("Succeeded")),
		bt.CheckHook[func(*R) bt.Status](node.MethodByName("Aborted")),
		bt.CheckHook[func()](node.MethodByName("Stopped")),
		bt.CheckHook[func() bt.Status](node.MethodByName("Canceled")),
		bt.CheckHook[func(*F)](node.MethodByName("Feedback")),
		bt.CheckHook[func(*R) (uint16, string)](node.MethodByName("Diagnose")),
		bt.CheckHook[func(*G, *F)](node.MethodByName("Continue")),
	)
}

// Attach opens the client at once, so that discovery is done before the first goal.
func (a *Action[G, R, F]) Attach(env *Env, n *bt.Node) error {
	m := &a.messages
	var ok bool
	if m.requester, ok = n.Behavior().(Requester[G]); !ok {
		return fmt.Errorf("the node has no method Request(*%s) error", reflect.TypeFor[G]())
	}
	m.listener, a.listens = n.Behavior().(Listener[F])
	m.leaf, a.request = &a.actionLeaf, m
	n.AddPart(&a.actionLeaf)
	return a.target.Attach(env, n)
}

// SendOff sends a goal that belongs to no run, for an Aborter that must bring its server to rest.
// If the action moves the robot, the next motion waits for that goal's end.
func (a *Action[G, R, F]) SendOff(request *G) {
	a.job.SendUnowned(func(options ros.GoalOptions) *ros.TrackedGoal { return a.messages.send(request, options).tracked })
}

// actionMessages is a goalRequest.
type actionMessages[G, R, F any] struct {
	leaf      *actionLeaf
	kind      msgs.Action[G, R, F]
	requester Requester[G]
	listener  Listener[F]
	request   G
}

func (m *actionMessages[G, R, F]) read() error {
	m.request = *new(G)
	return m.requester.Request(&m.request)
}

func (m *actionMessages[G, R, F]) refresh() bool {
	previous := m.request
	if m.read() != nil {
		m.request = previous
		return false
	}
	return true
}

func (m *actionMessages[G, R, F]) reread() (usable, different bool) {
	previous := m.request
	usable = m.refresh()
	return usable, usable && !bytes.Equal(m.wireForm(0, &previous), m.wireForm(1, &m.request))
}

// wireForm is what goals are compared by: walking a long path by reflection takes milliseconds.
func (m *actionMessages[G, R, F]) wireForm(slot int, goal *G) []byte {
	encoder := &m.leaf.Env.comparands[slot]
	encoder.Reset(m.leaf.Env.Node.Distro)
	m.kind.Goal.Encode(encoder, goal)
	return encoder.Bytes()
}

func (m *actionMessages[G, R, F]) sendRequest(options ros.GoalOptions) *sentGoal {
	return m.send(&m.request, options)
}

func (m *actionMessages[G, R, F]) send(request *G, options ros.GoalOptions) *sentGoal {
	goal := ros.ActionClient[G, R, F]{ActionLink: m.leaf.client, Kind: &m.kind}.Send(request, options)
	return &sentGoal{tracked: &goal.TrackedGoal, goalHooks: &goalMessages[G, R, F]{action: m, goal: goal}}
}

// goalMessages are goalHooks.
type goalMessages[G, R, F any] struct {
	action *actionMessages[G, R, F]
	goal   *ros.ClientGoal[G, R, F]
}

func (m *goalMessages[G, R, F]) tellFeedback() { m.action.listener.Feedback(&m.goal.Feedback) }

func (m *goalMessages[G, R, F]) deductProgress() {
	if continuer, ok := m.action.requester.(Continuer[G, F]); ok {
		continuer.Continue(&m.action.request, &m.goal.Feedback)
	}
}

func (m *goalMessages[G, R, F]) succeeded() bt.Status {
	if succeeder, ok := m.action.requester.(Succeeder[R]); ok {
		return succeeder.Succeeded(m.goal.Result)
	}
	return bt.Success
}

func (m *goalMessages[G, R, F]) aborted() bt.Status {
	if aborter, ok := m.action.requester.(Aborter[R]); ok {
		return aborter.Aborted(m.goal.Result)
	}
	return bt.Failure
}

func (m *goalMessages[G, R, F]) Diagnose() (code uint16, text string) {
	if diagnoser, ok := m.action.requester.(Diagnoser[R]); ok {
		code, text = diagnoser.Diagnose(m.goal.Result)
	} else {
		code, text = causeIn(reflect.ValueOf(m.goal.Result).Elem())
	}
	if text == "" && code != 0 {
		text = m.action.kind.ErrorName(code)
	}
	return code, text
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
