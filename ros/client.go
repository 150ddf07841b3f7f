package ros

import (
	"fmt"

	"btnav/msgs"
)

// Client calls a service. Nothing times out at this level: a caller that gives up says Forget.
type Client[Q, R any] struct {
	*ServiceLink
	Kind *msgs.Service[Q, R]
}

// NewClient opens a client; the server need not exist yet.
func NewClient[Q, R any](n *Node, kind msgs.Service[Q, R], name string) (*Client[Q, R], error) {
	link, err := NewServiceLink(n, kind.Name, name, ServiceQoS)
	if err != nil {
		return nil, err
	}
	return &Client[Q, R]{ServiceLink: link, Kind: &kind}, nil
}

// Call sends a request. done may keep the response; it gets an error for one it cannot read.
func (c Client[Q, R]) Call(request *Q, done func(*R, error)) (CallID, error) {
	response := new(R)
	return c.call(
		func(e *msgs.Encoder) { c.Kind.Request.Encode(e, request) },
		func(d *msgs.Decoder) { c.Kind.Response.Decode(d, response) },
		func(err error) { done(response, err) })
}

// ServiceLink is the part of a Client that is the same for every type. Several may share one.
type ServiceLink struct {
	node            *Node
	name, replyType string
	caller          Caller
	waiting         map[CallID]awaitedReply
}

type awaitedReply struct {
	read reading
	done func(error)
}

// CallID names a request that has not been answered. The zero value names none.
type CallID struct {
	number int64
	sent   bool
}

// NewServiceLink opens the client end of a service; the server need not exist yet.
func NewServiceLink(n *Node, typeName, name string, qos QoS) (*ServiceLink, error) {
	service, err := n.endpoint(name, ServiceName, typeName, qos)
	if err != nil {
		return nil, err
	}
	l := &ServiceLink{node: n, name: service.Name, replyType: typeName + "_Response", waiting: map[CallID]awaitedReply{}}
	if l.caller, err = n.transport.NewCaller(service, l.receive); err != nil {
		return nil, fmt.Errorf("calling %s: %w", service.Name, err)
	}
	return l, nil
}

// Name is the resolved name of the service.
func (l *ServiceLink) Name() string { return l.name }

// Ready is nil when a request would reach a server, and otherwise says why not.
func (l *ServiceLink) Ready() error { return l.caller.Ready() }

// Forget drops the answer to a call, should it still come.
func (l *ServiceLink) Forget(id CallID) { delete(l.waiting, id) }

// Close closes the client.
func (l *ServiceLink) Close() { l.node.warn(l.name, l.caller.Close()) }

func (l *ServiceLink) call(write writing, read reading, done func(error)) (CallID, error) {
	number, err := l.caller.Call(l.node.encode(write))
	if err != nil {
		return CallID{}, err
	}
	id := CallID{number: number, sent: true}
	l.waiting[id] = awaitedReply{read: read, done: done}
	return id, nil
}

func (l *ServiceLink) receive(number int64, data []byte) {
	id := CallID{number: number, sent: true}
	reply, ok := l.waiting[id]
	if !ok {
		return
	}
	delete(l.waiting, id)
	defer l.node.rescue()
	reply.done(l.node.decode(l.replyType, data, reply.read))
}
