package ros

import (
	"fmt"
	"io"

	"btnav/msgs"
)

// Server answers the requests of a service.
type Server struct {
	node      *Node
	name      string
	responder io.Closer
}

// Serve calls handle for each request, which handle may keep. It replies once, now or later.
func Serve[Q, R any](n *Node, kind msgs.Service[Q, R], name string, handle func(request *Q, reply func(*R))) (*Server, error) {
	service, err := n.endpoint(name, ServiceName, kind.Name, serviceQoS)
	if err != nil {
		return nil, err
	}
	responder, err := n.transport.NewResponder(service, func(data []byte, reply func([]byte) error) {
		defer n.rescue()
		request := new(Q)
		if err := decode(n, kind.Request, data, request); err != nil {
			n.warn(service.Name, err)
			return
		}
		handle(request, func(response *R) { n.warn(service.Name, reply(encode(n, kind.Response, response))) })
	})
	if err != nil {
		return nil, fmt.Errorf("serving %s: %w", service.Name, err)
	}
	return &Server{node: n, name: service.Name, responder: responder}, nil
}

// Close withdraws the service.
func (s *Server) Close() { s.node.warn(s.name, s.responder.Close()) }

// Client calls a service. Nothing times out at this level: a caller that gives up says Forget.
type Client[Q, R any] struct {
	node    *Node
	name    string
	kind    msgs.Service[Q, R]
	caller  Caller
	waiting map[CallID]func(*R, error)
}

// CallID names a request that has not been answered. The zero value names none.
type CallID struct {
	number int64
	sent   bool
}

// NewClient opens a client; the server need not exist yet.
func NewClient[Q, R any](n *Node, kind msgs.Service[Q, R], name string) (*Client[Q, R], error) {
	service, err := n.endpoint(name, ServiceName, kind.Name, serviceQoS)
	if err != nil {
		return nil, err
	}
	c := &Client[Q, R]{node: n, name: service.Name, kind: kind, waiting: map[CallID]func(*R, error){}}
	if c.caller, err = n.transport.NewCaller(service, c.receive); err != nil {
		return nil, fmt.Errorf("calling %s: %w", service.Name, err)
	}
	return c, nil
}

// Name is the resolved name of the service.
func (c *Client[Q, R]) Name() string { return c.name }

// Ready is nil when a request would reach a server, and otherwise says why not.
func (c *Client[Q, R]) Ready() error { return c.caller.Ready() }

// Call sends a request. done may keep the response; it gets an error for one it cannot read.
func (c *Client[Q, R]) Call(request *Q, done func(*R, error)) (CallID, error) {
	number, err := c.caller.Call(encode(c.node, c.kind.Request, request))
	if err != nil {
		return CallID{}, err
	}
	id := CallID{number: number, sent: true}
	c.waiting[id] = done
	return id, nil
}

// Forget drops the answer to a call, should it still come.
func (c *Client[Q, R]) Forget(id CallID) { delete(c.waiting, id) }

// Close closes the client.
func (c *Client[Q, R]) Close() { c.node.warn(c.name, c.caller.Close()) }

func (c *Client[Q, R]) receive(number int64, data []byte) {
	id := CallID{number: number, sent: true}
	done, ok := c.waiting[id]
	if !ok {
		return
	}
	delete(c.waiting, id)
	defer c.node.rescue()
	response := new(R)
	done(response, decode(c.node, c.kind.Response, data, response))
}
