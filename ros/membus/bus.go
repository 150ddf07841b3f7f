// Package membus is the in-process transport. One goroutine runs every node in virtual time,
// so a run is fast and repeats exactly. Matching, latching and depth behave as in DDS.
package membus

import (
	"math"
	"slices"
	"sort"
	"time"

	"btnav/ros"
)

const (
	// DefaultLatency is how long a message takes unless Bus.Latency says otherwise.
	DefaultLatency = time.Millisecond
	// Lease is how long peers stay matched with a node that was frozen or killed.
	Lease = 10 * time.Second

	never = time.Duration(math.MaxInt64)
)

// Epoch is the system time at which every bus starts.
var Epoch = time.Date(2025, time.March, 1, 12, 0, 0, 0, time.UTC)

// Bus connects nodes. It belongs to one goroutine; others may only call Post on its nodes.
type Bus struct {
	// Latency, if set, says how long a message takes to one receiver, or that it is Lost.
	// Messages between one pair of endpoints stay in order whatever it says.
	Latency func(Message) time.Duration
	// DiscoveryDelay is how long a new pair of endpoints takes to match.
	DiscoveryDelay time.Duration
	// ClockOffsets, by full node name, shifts the system time of nodes dialled afterwards.
	ClockOffsets map[string]time.Duration

	now       time.Duration
	events    []event // by time, then in the order they were made
	nodes     []*node
	dialled   uint64
	endpoints map[channel][]*endpoint
	taps      []func(Message)
}

// event is a function to run or, lacking one, a packet that arrives.
type event struct {
	at     time.Duration
	run    func()
	to     *endpoint
	packet packet
}

// New returns an empty bus at time zero.
func New() *Bus {
	return &Bus{ClockOffsets: map[string]time.Duration{}, endpoints: map[channel][]*endpoint{}}
}

// Dial is the bus's ros.Dialer. The transport is a ros.Simulated.
func (b *Bus) Dial(id ros.Identity) (ros.Transport, error) {
	b.dialled++
	name := id.FullName()
	n := &node{bus: b, name: name, seed: b.dialled, epoch: Epoch.Add(b.ClockOffsets[name]), due: b.now}
	b.nodes = append(b.nodes, n)
	return n, nil
}

// Elapsed is the virtual time since New.
func (b *Bus) Elapsed() time.Duration { return b.now }

// After runs f, between the steps of nodes, when the delay has passed.
func (b *Bus) After(delay time.Duration, f func()) {
	b.schedule(event{at: b.later(delay), run: f})
}

// Run runs every node for a length of virtual time.
func (b *Bus) Run(length time.Duration) { b.RunUntil(length, func() bool { return false }) }

// RunUntil runs until done, which it asks after everything that happens, or for at most limit.
func (b *Bus) RunUntil(limit time.Duration, done func() bool) bool {
	deadline := b.later(limit)
	for !done() {
		if !b.advance(deadline) {
			b.now = max(b.now, deadline)
			return done()
		}
	}
	return true
}

// advance does the next thing that is due by the deadline. Events go before steps, so that a
// node sees all that arrives at one instant together.
func (b *Bus) advance(deadline time.Duration) bool {
	var next *node
	at := never
	for _, n := range b.nodes {
		if due := n.nextStep(); due < at {
			next, at = n, due
		}
	}
	if len(b.events) > 0 && b.events[0].at <= min(at, deadline) {
		e := b.events[0]
		b.events = dropFirst(b.events)
		b.now = e.at
		if e.run != nil {
			e.run()
		} else {
			e.to.arrive(e.packet)
		}
		return true
	}
	if next == nil || at > deadline {
		return false
	}
	b.now = at
	next.runStep()
	return true
}

func (b *Bus) eventIsDue() bool { return len(b.events) > 0 && b.events[0].at <= b.now }

func (b *Bus) schedule(e event) {
	place := sort.Search(len(b.events), func(i int) bool { return b.events[i].at > e.at })
	b.events = slices.Insert(b.events, place, e)
}

func (b *Bus) later(delay time.Duration) time.Duration {
	return b.now + min(max(delay, 0), never-b.now)
}

// without leaves the list itself alone, since a caller further up may be ranging over it.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}
