package kit

import (
	"errors"
	"fmt"
	"reflect"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// Replier is what a node that embeds a Service or a Question may add: it turns the response into
// outputs and a status. Without it, any response is a success.
type Replier[R any] interface {
	Replied(n *bt.Node, response *R) bt.Status
}

// Renamer is a node whose service may go by another name, used when nobody serves the given one.
type Renamer interface {
	OtherName(name string) (string, bool)
}

// Service is the leaf behind every node that calls a service. A node embeds it, adds its own
// ports, and implements Requester[Q]. It sends a request at any tick with none outstanding, and
// is RUNNING until the reply. Nav2's mostly get theirs within the tick, so the wait halts no
// running sibling. Of the Traits it uses Server and Bulky.
type Service[Q, R any] struct {
	serviceLeaf
	messages serviceMessages[Q, R]
}

// NewService returns the leaf for a node's constructor to embed.
func NewService[Q, R any](kind msgs.Service[Q, R], traits Traits) (s Service[Q, R]) {
	s.traits = traits
	s.Retype(kind)
	return s
}

// Retype is for a node that learns its type at load. It precedes Attach.
func (s *Service[Q, R]) Retype(kind msgs.Service[Q, R]) {
	s.messages.kind, s.typeName, s.distros = kind, kind.Name, kind.Distros
}

// Type describes the service, for a test's server.
func (s *Service[Q, R]) Type() msgs.Service[Q, R] { return s.messages.kind }

// CheckHooks implements bt.HookChecker.
func (s *Service[Q, R]) CheckHooks(node reflect.Type) error {
	return errors.Join(
		s.Base.CheckHooks(node),
		bt.CheckHook[func(*Q) error](node.MethodByName("Request")),
		bt.CheckHook[func()](node.MethodByName("Started")),
		bt.CheckHook[func(*bt.Node, *R) bt.Status](node.MethodByName("Replied")),
		bt.CheckHook[func(string) (string, bool)](node.MethodByName("OtherName")),
	)
}

// Attach opens the client at once, so that discovery is done before the first request.
func (s *Service[Q, R]) Attach(env *Env, n *bt.Node) error {
	var ok bool
	if s.messages.requester, ok = n.Behavior().(Requester[Q]); !ok {
		return fmt.Errorf("the node has no method Request(*%s) error", reflect.TypeFor[Q]())
	}
	return s.attach(env, n, &s.messages)
}

// Asked is the request that a response answers. The ports may have changed since.
func (s *Service[Q, R]) Asked() *Q { return &s.messages.request }

// serviceMessages is an exchange.
type serviceMessages[Q, R any] struct {
	kind      msgs.Service[Q, R]
	requester Requester[Q]
	request   Q
	response  *R
}

func (m *serviceMessages[Q, R]) read() error {
	m.request = *new(Q)
	return m.requester.Request(&m.request)
}

func (m *serviceMessages[Q, R]) send(link *ros.ServiceLink, done func(error)) (ros.CallID, error) {
	return ros.Client[Q, R]{ServiceLink: link, Kind: &m.kind}.Call(&m.request, func(response *R, err error) {
		m.response = response
		done(err)
	})
}

func (m *serviceMessages[Q, R]) replied(n *bt.Node) bt.Status {
	response := m.response
	m.response = nil
	if replier, ok := m.requester.(Replier[R]); ok {
		return replier.Replied(n, response)
	}
	return bt.Success
}
