package kit

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// Replier is what a node that embeds a Service or a Question may add: it turns the response into
// outputs and a status. Without it, any response is a success.
type Replier[R any] interface {
	Replied(n *bt.Node, response *R) bt.Status
}

// Service is the leaf behind every node that calls a service. A node embeds it, adds its own
// ports, and implements Requester[Q]. It sends a request at any tick with none outstanding, and
// is RUNNING until the reply. Nav2's mostly get theirs within the tick, so the wait halts no
// running sibling. Of the Traits it uses Server and Secondary.
type Service[Q, R any] struct {
	Base
	ServiceName   bt.In[string] `port:"service_name" help:"Name of the service"`
	ServerTimeout bt.In[uint32] `port:"server_timeout" help:"Milliseconds allowed for the server to appear and to reply; never under 2 s"`

	kind      msgs.Service[Q, R]
	traits    Traits
	node      *bt.Node
	requester Requester[Q]
	name      string
	// clients has the named service, then any that may stand in for it.
	clients []*ros.Client[Q, R]

	busy     bool
	since    time.Duration
	request  Q
	called   *ros.Client[Q, R]
	call     ros.CallID
	response *R
	err      error
}

// Renamer is a node whose service may go by another name, used when nobody serves the given one.
type Renamer interface {
	OtherName(name string) (string, bool)
}

// NewService returns the leaf for a node's constructor to embed.
func NewService[Q, R any](kind msgs.Service[Q, R], traits Traits) Service[Q, R] {
	return Service[Q, R]{kind: kind, traits: traits}
}

// Retype is for a node that learns its type at load. It precedes Attach.
func (s *Service[Q, R]) Retype(kind msgs.Service[Q, R]) { s.kind = kind }

// Type describes the service, for a test's server.
func (s *Service[Q, R]) Type() msgs.Service[Q, R] { return s.kind }

// Interface implements Client.
func (s *Service[Q, R]) Interface() (string, msgs.Distros) { return s.kind.Name, s.kind.Distros }

// Traits describes the server, for checks on a tree.
func (s *Service[Q, R]) Traits() Traits { return s.traits }

// Attach opens the client at once, so that discovery is done before the first request.
func (s *Service[Q, R]) Attach(env *Env, n *bt.Node) error {
	var ok bool
	if s.requester, ok = n.Behavior().(Requester[Q]); !ok {
		return fmt.Errorf("the node has no method Request(*%T) error", s.request)
	}
	s.Env, s.node = env, n
	if s.ServiceName.Key() != "" {
		return nil
	}
	return s.connect()
}

func (s *Service[Q, R]) connect() error {
	name := cmp.Or(s.ServiceName.Or(""), s.traits.Server)
	if name == "" {
		return Unset(&s.ServiceName)
	}
	if name == s.name {
		return nil
	}
	names := []string{name}
	if renamer, ok := s.node.Behavior().(Renamer); ok {
		if other, ok := renamer.OtherName(name); ok {
			names = append(names, other)
		}
	}
	s.name, s.clients = "", nil
	for _, each := range names {
		client, err := Shared(s.Env, s.kind.Name+" "+each, func() (*ros.Client[Q, R], error) {
			return ros.NewClient(s.Env.Node, s.kind, each)
		})
		if err != nil {
			return fmt.Errorf("port %s: %w", s.ServiceName.Name(), err)
		}
		s.clients = append(s.clients, client)
	}
	s.name = name
	return nil
}

// Tick implements bt.Behavior.
func (s *Service[Q, R]) Tick(n *bt.Node) bt.Status {
	if !s.busy {
		s.begin()
	}
	if status := s.poll(n); status != bt.Running {
		return status
	}
	return n.Pending()
}

// Asked is the request that a response answers. The ports may have changed since.
func (s *Service[Q, R]) Asked() *Q { return &s.request }

func (s *Service[Q, R]) begin() {
	s.busy, s.since, s.request = true, s.Env.steady, *new(Q)
	s.err = errors.Join(s.requester.Request(&s.request), s.connect())
	if starter, ok := s.node.Behavior().(Starter); ok && s.err == nil {
		starter.Started()
	}
}

func (s *Service[Q, R]) poll(n *bt.Node) bt.Status {
	if s.err == nil && s.response == nil {
		s.err = s.advance()
	}
	response, err := s.response, s.err
	if err == nil && response == nil {
		return bt.Running
	}
	status := bt.Success
	if err != nil {
		status = s.Fail(n, err)
	} else if replier, ok := n.Behavior().(Replier[R]); ok {
		status = replier.Replied(n, response)
	}
	if status == bt.Success {
		s.Env.Failures.Resolved(n)
	}
	s.forget()
	return status
}

// advance sends the request once a server is there, and gives up when the time is over.
func (s *Service[Q, R]) advance() (err error) {
	for i := 0; s.called == nil && i < len(s.clients); i++ {
		if s.clients[i].Ready() == nil {
			s.called, s.since = s.clients[i], s.Env.steady
			s.call, err = s.called.Call(&s.request, s.receive)
			return err
		}
	}
	limit := s.Env.timeout(s.ServerTimeout.Or(0))
	switch {
	case s.Env.steady-s.since < limit:
		return nil
	case s.called == nil:
		return fmt.Errorf("%w (waited %v)", cmp.Or(s.clients[0].Ready(), ros.ErrNoServer), limit)
	default:
		return fmt.Errorf("%w within %v", ros.ErrTimeout, limit)
	}
}

func (s *Service[Q, R]) receive(response *R, err error) {
	s.response, s.err = response, err
	s.Env.Wake()
}

// Fail says why the node fails, naming its server.
func (s *Service[Q, R]) Fail(n *bt.Node, err error) bt.Status {
	failure := Failure{Node: n, Text: err.Error(), Secondary: s.traits.Secondary}
	if s.called != nil {
		failure.Server = s.called.Name()
	} else if len(s.clients) > 0 {
		failure.Server = s.clients[0].Name()
	}
	return s.Env.Failures.Fail(failure)
}

// Halt forgets the request.
func (s *Service[Q, R]) Halt(*bt.Node) { s.forget() }

// Restart forgets the request.
func (s *Service[Q, R]) Restart(*bt.Node) { s.forget() }

func (s *Service[Q, R]) forget() {
	if s.called != nil {
		s.called.Forget(s.call)
	}
	s.busy, s.called, s.response, s.err = false, nil, nil, nil
}
