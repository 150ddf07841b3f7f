package membus

import (
	"bytes"
	"slices"
	"time"

	"btnav/ros"
)

type role uint8

const (
	writer role = iota
	reader
	caller
	responder
)

// channel is what two endpoints must share to match.
type channel struct {
	name, typeName string
	service        bool
}

type endpoint struct {
	ros.Endpoint
	node     *node
	role     role
	delivery ros.Delivery
	receive  func(packet)

	links   []*link
	inbox   []packet
	latched [][]byte
	calls   int64
	closed  bool
}

// link is one direction of a matched pair of endpoints.
type link struct {
	to          *endpoint
	lastArrival time.Duration
}

type packet struct {
	data []byte
	call int64
	from *endpoint
}

func (n *node) open(e *endpoint) (*endpoint, error) {
	if n.closed {
		return nil, ros.ErrClosed
	}
	e.node = n
	n.endpoints = append(n.endpoints, e)
	n.bus.endpoints[e.channel()] = append(n.bus.endpoints[e.channel()], e)
	e.discover()
	return e, nil
}

func (e *endpoint) channel() channel {
	return channel{name: e.Name, typeName: e.Type, service: e.role == caller || e.role == responder}
}

func (e *endpoint) discover() {
	b := e.node.bus
	for _, peer := range b.endpoints[e.channel()] {
		sender, receiver := e, peer
		if e.role == reader || e.role == responder {
			sender, receiver = peer, e
		}
		switch {
		case !compatible(sender, receiver):
		case b.DiscoveryDelay > 0:
			b.After(b.DiscoveryDelay, func() { match(sender, receiver) })
		default:
			match(sender, receiver)
		}
	}
}

// compatible holds when the sender offers at least what the receiver asks for.
func compatible(sender, receiver *endpoint) bool {
	paired := sender.role == writer && receiver.role == reader || sender.role == caller && receiver.role == responder
	return paired && (receiver.QoS.BestEffort || !sender.QoS.BestEffort) && (sender.QoS.Latched || !receiver.QoS.Latched)
}

func match(sender, receiver *endpoint) {
	if sender.closed || receiver.closed || !sender.node.running() || !receiver.node.running() || sender.linkTo(receiver) != nil {
		return
	}
	forward := &link{to: receiver}
	sender.links = append(sender.links, forward)
	receiver.links = append(receiver.links, &link{to: sender})
	if receiver.QoS.Latched {
		for _, data := range sender.latched {
			sender.transmit(forward, packet{data: data})
		}
	}
}

func (e *endpoint) unmatch() {
	for _, l := range e.links {
		l.to.links = without(l.to.links, l.to.linkTo(e))
	}
	e.links = nil
}

func (e *endpoint) linkTo(peer *endpoint) *link {
	if i := slices.IndexFunc(e.links, func(l *link) bool { return l.to == peer }); i >= 0 {
		return e.links[i]
	}
	return nil
}

func (e *endpoint) Subscribers() int { return len(e.links) }

func (e *endpoint) Matched() bool { return len(e.links) > 0 }

func (e *endpoint) Ready() error {
	if !e.Matched() {
		return ros.ErrNoServer
	}
	return nil
}

func (e *endpoint) Write(message []byte) error {
	if err := e.check(message); err != nil {
		return err
	}
	if e.QoS.Latched {
		e.latched = keepLast(e.latched, bytes.Clone(message), e.QoS.Depth)
	}
	e.send(e.links, packet{data: message})
	return nil
}

func (e *endpoint) Call(request []byte) (int64, error) {
	if err := e.check(request); err != nil {
		return 0, err
	}
	e.calls++
	e.send(e.links, packet{data: request, call: e.calls, from: e})
	return e.calls, nil
}

func (e *endpoint) reply(request packet, data []byte) error {
	err := ros.CheckSize(data)
	if l := e.linkTo(request.from); l != nil && err == nil {
		e.send([]*link{l}, packet{data: data, call: request.call})
	}
	return err
}

func (e *endpoint) check(message []byte) error {
	if e.closed {
		return ros.ErrClosed
	}
	return ros.CheckSize(message)
}

func (e *endpoint) send(links []*link, p packet) {
	if e.node.dead {
		return
	}
	for _, tap := range e.node.bus.taps {
		tap(e.describe(p))
	}
	if len(links) > 0 {
		p.data = bytes.Clone(p.data)
	}
	for _, l := range links {
		e.transmit(l, p)
	}
}

func (e *endpoint) transmit(l *link, p packet) {
	b := e.node.bus
	latency := DefaultLatency
	if b.Latency != nil {
		message := e.describe(p)
		message.To = l.to.node.name
		if latency = b.Latency(message); latency == Lost {
			return
		}
	}
	l.lastArrival = max(l.lastArrival, b.later(latency))
	b.schedule(event{at: l.lastArrival, to: l.to, packet: p})
}

func (e *endpoint) arrive(p packet) {
	if !e.closed && !e.node.dead {
		e.inbox = keepLast(e.inbox, p, e.QoS.Depth)
		e.node.hasInput = e.node.hasInput || e.delivery == ros.Prompt
	}
}

func (e *endpoint) Drain() { e.handOver(len(e.inbox)) }

func (e *endpoint) handOver(limit int) {
	for count := limit; count > 0 && len(e.inbox) > 0 && !e.node.dead; count-- {
		p := e.inbox[0]
		e.inbox = dropFirst(e.inbox)
		e.receive(p)
	}
}

func (e *endpoint) Close() error {
	if e.closed {
		return nil
	}
	e.closed, e.inbox = true, nil
	n := e.node
	n.endpoints = without(n.endpoints, e)
	n.bus.endpoints[e.channel()] = without(n.bus.endpoints[e.channel()], e)
	// A killed node cannot tell its peers that it has gone.
	if n.dead {
		n.bus.After(Lease, e.unmatch)
	} else {
		e.unmatch()
	}
	return nil
}

func keepLast[T any](list []T, item T, depth int) []T {
	if len(list) >= max(depth, 1) {
		list = dropFirst(list)
	}
	return append(list, item)
}

// dropFirst keeps the storage of a short queue, as most are, and does not copy a long one.
func dropFirst[T any](list []T) []T {
	const short = 16
	if len(list) <= short {
		return slices.Delete(list, 0, 1)
	}
	clear(list[:1])
	return list[1:]
}
