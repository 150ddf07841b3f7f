package membus

import (
	"io"
	"slices"
	"sync/atomic"
	"time"

	"btnav/ros"
)

const (
	// A node that has taken freeSteps steps without sleeping pays stepCost for each further
	// one, so that it cannot hold virtual time still.
	freeSteps = 100
	stepCost  = 100 * time.Microsecond
)

// node is the transport of one ROS node.
type node struct {
	bus       *Bus
	name      string
	seed      uint64
	epoch     time.Time
	endpoints []*endpoint

	step      func() time.Duration
	due       time.Duration
	woken     atomic.Bool
	hasInput  bool
	busy      int // how many of its steps, dispatches and waits are on the stack
	steppedAt time.Duration
	steps     int
	restless  int // steps since it last slept

	frozen, dead, closed bool
	thaws                int
}

func (n *node) NewWriter(topic ros.Endpoint) (ros.Writer, error) {
	return n.open(&endpoint{Endpoint: topic, role: writer})
}

func (n *node) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	return n.open(&endpoint{Endpoint: topic, role: reader, delivery: delivery, receive: func(p packet) { receive(p.data) }})
}

func (n *node) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	return n.open(&endpoint{Endpoint: service, role: caller, receive: func(p packet) { receive(p.call, p.data) }})
}

func (n *node) NewResponder(service ros.Endpoint, receive func([]byte, func([]byte) error)) (io.Closer, error) {
	e := &endpoint{Endpoint: service, role: responder}
	e.receive = func(p packet) {
		receive(p.data, func(data []byte) error { return e.reply(p, data) })
	}
	return n.open(e)
}

func (n *node) Dispatch() {
	// Whoever steps the node by hand may arm timers that the bus has not heard of.
	n.due = n.bus.now
	if !n.hasInput || !n.running() {
		return
	}
	n.busy++
	defer func() {
		n.busy--
		n.hasInput = slices.ContainsFunc(n.endpoints, func(e *endpoint) bool { return len(e.inbox) > 0 && e.delivery == ros.Prompt })
	}()
	for _, e := range n.endpoints {
		if len(e.inbox) > 0 && e.delivery == ros.Prompt {
			e.handOver(ros.DispatchLimit)
		}
	}
}

// Wait runs the other nodes until this one has work.
func (n *node) Wait(timeout time.Duration) {
	b := n.bus
	n.busy++
	deadline := b.later(timeout)
	b.Run(n.earliestStep() - b.now)
	b.RunUntil(deadline-b.now, func() bool { return n.hasWork() && !b.eventIsDue() })
	n.busy--
	n.beginStep()
}

func (n *node) Wake()                           { n.woken.Store(true) }
func (n *node) Now() time.Time                  { return n.epoch.Add(n.bus.now) }
func (n *node) Drive(step func() time.Duration) { n.step = step }
func (n *node) Seed() uint64                    { return n.seed }

func (n *node) Close() error {
	for _, e := range n.endpoints {
		_ = e.Close() // never fails
	}
	n.dead, n.closed = true, true
	n.bus.nodes = without(n.bus.nodes, n)
	return nil
}

func (n *node) running() bool { return !n.frozen && !n.dead }

func (n *node) hasWork() bool { return n.running() && (n.hasInput || n.woken.Load()) }

func (n *node) nextStep() time.Duration {
	switch {
	case n.step == nil || n.busy > 0 || !n.running():
		return never
	case n.hasWork():
		return n.earliestStep()
	default:
		return max(n.due, n.earliestStep())
	}
}

func (n *node) earliestStep() time.Duration {
	if n.restless >= freeSteps {
		return max(n.bus.now, n.steppedAt+stepCost)
	}
	return n.bus.now
}

func (n *node) beginStep() {
	n.steps++
	n.restless++
	if n.bus.now > n.steppedAt+stepCost {
		n.restless = 0
	}
	n.steppedAt = n.bus.now
	n.woken.Store(false)
}

func (n *node) runStep() {
	n.beginStep()
	n.busy++
	sleep := n.step()
	n.busy--
	n.due = n.bus.later(sleep)
}
