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

// serviceLeaf is the part of a Service that is the same for every type.
type serviceLeaf struct {
	Base
	ServiceName   bt.In[string] `port:"service_name" help:"Name of the service"`
	ServerTimeout bt.In[uint32] `port:"server_timeout" help:"Milliseconds allowed for the server to appear and to reply; never under 2 s"`

	typeName string
	distros  msgs.Distros
	traits   Traits
	node     *bt.Node
	exchange exchange
	name     string
	// clients has the named service, then any that may stand in for it.
	clients []*ros.ServiceLink

	busy, answered bool
	since          time.Duration
	called         *ros.ServiceLink
	call           ros.CallID
	err            error
	failure        Failure // of the last call
}

// exchange is a request, made from the ports, and its response.
type exchange interface {
	read() error
	send(link *ros.ServiceLink, done func(error)) (ros.CallID, error)
	// replied hands the response to the node, and lets go of it.
	replied(n *bt.Node) bt.Status
}

// Interface implements Client.
func (s *serviceLeaf) Interface() (string, msgs.Distros) { return s.typeName, s.distros }

// Service is the resolved name of the service, or "" while that waits for a key's value.
func (s *serviceLeaf) Service() string {
	if len(s.clients) == 0 {
		return ""
	}
	return s.clients[0].Name()
}

// Traits describes the server, for checks on a tree.
func (s *serviceLeaf) Traits() Traits { return s.traits }

func (s *serviceLeaf) attach(env *Env, n *bt.Node, exchange exchange) error {
	s.Env, s.node, s.exchange = env, n, exchange
	n.AddPart(s)
	if s.ServiceName.Key() != "" {
		return nil
	}
	return s.connect()
}

func (s *serviceLeaf) connect() error {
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
	qos := ros.ServiceQoS
	if s.traits.Bulky {
		qos = ros.BulkyQoS
	}
	s.name, s.clients = "", nil
	for _, each := range names {
		client, err := Shared(s.Env, s.typeName+" "+each, func() (*ros.ServiceLink, error) {
			return ros.NewServiceLink(s.Env.Node, s.typeName, each, qos)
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
func (s *serviceLeaf) Tick(n *bt.Node) bt.Status {
	if !s.busy {
		s.begin()
	}
	if status := s.poll(n); status != bt.Running {
		return status
	}
	return n.Pending()
}

func (s *serviceLeaf) begin() {
	s.busy, s.since = true, s.Env.steady()
	s.err = errors.Join(s.exchange.read(), s.connect())
	if starter, ok := s.node.Behavior().(Starter); ok && s.err == nil {
		starter.Started()
	}
}

func (s *serviceLeaf) poll(n *bt.Node) bt.Status {
	if s.err == nil && !s.answered {
		s.err = s.advance()
	}
	var status bt.Status
	switch {
	case s.err != nil:
		status = s.Fail(n, s.err)
	case s.answered:
		s.failure = Failure{}
		status = s.exchange.replied(n)
	default:
		return bt.Running
	}
	s.forget()
	return status
}

// advance sends the request once a server is there, and gives up when the time is over.
func (s *serviceLeaf) advance() (err error) {
	for i := 0; s.called == nil && i < len(s.clients); i++ {
		if s.clients[i].Ready() == nil {
			s.called, s.since = s.clients[i], s.Env.steady()
			s.call, err = s.exchange.send(s.called, s.receive)
			return err
		}
	}
	limit := s.Env.timeout(s.ServerTimeout.Or(0))
	switch {
	case s.Env.steady()-s.since < limit:
		return nil
	case s.called == nil:
		return fmt.Errorf("%w (waited %v)", cmp.Or(s.clients[0].Ready(), ros.ErrNoServer), limit)
	default:
		return fmt.Errorf("%w within %v", ros.ErrTimeout, limit)
	}
}

func (s *serviceLeaf) receive(err error) {
	s.answered, s.err = true, err
	s.Env.Wake()
}

// Fail says why the node fails, naming its server.
func (s *serviceLeaf) Fail(n *bt.Node, err error) bt.Status {
	s.failure = Failure{Node: n, Server: s.Server(), Text: err.Error(), Unanswered: errors.Is(err, ros.ErrTimeout) || errors.Is(err, ros.ErrNoServer)}
	return s.Report(s.failure)
}

// Server is the resolved name of the service, or "" while that waits for a key's value.
func (s *serviceLeaf) Server() string {
	if s.called != nil {
		return s.called.Name()
	} else if len(s.clients) > 0 {
		return s.clients[0].Name()
	}
	return ""
}

// Missing says why the server cannot be called, or is nil.
func (s *serviceLeaf) Missing() (err error) {
	for _, client := range s.clients {
		if err = client.Ready(); err == nil {
			break
		}
	}
	return err
}

// Halt forgets the request.
func (s *serviceLeaf) Halt(*bt.Node) { s.forget() }

// Restart forgets the request.
func (s *serviceLeaf) Restart(*bt.Node) { s.forget() }

func (s *serviceLeaf) forget() {
	if s.called != nil {
		s.called.Forget(s.call)
	}
	s.busy, s.answered, s.called, s.err = false, false, nil, nil
}

func (s *serviceLeaf) attached() bool { return s.node != nil }
