package membus

import "time"

// Lost is the latency of a message that never arrives.
const Lost time.Duration = -1

// Kind tells publications from the two halves of a service call.
type Kind uint8

// The kinds of message.
const (
	Publication Kind = iota
	Request
	Reply
)

// Message is what taps and Bus.Latency see. Data is valid during that call alone.
type Message struct {
	Kind       Kind
	Name, Type string // of the topic or service
	From, To   string // full node names; To is set for Bus.Latency only
	Call       int64  // pairs a reply with its caller's request
	Data       []byte
}

func (e *endpoint) describe(p packet) Message {
	kind := [...]Kind{writer: Publication, caller: Request, responder: Reply}[e.role]
	return Message{Kind: kind, Name: e.Name, Type: e.Type, From: e.node.name, Call: p.call, Data: p.data}
}

// Tap has see called once for every message as it is sent, even one that nobody receives.
func (b *Bus) Tap(see func(Message)) { b.taps = append(b.taps, see) }

// Freeze stops the node with this full name, as SIGSTOP would. Its input piles up, and its
// peers lose it after the Lease. Like Thaw and Kill, it reports whether there is such a node.
func (b *Bus) Freeze(name string) bool {
	return b.each(name, func(n *node) {
		n.frozen = true
		n.expireUnlessThawed()
	})
}

// Thaw lets a frozen node run on. Peers that had lost it discover it again.
func (b *Bus) Thaw(name string) bool {
	return b.each(name, func(n *node) {
		n.frozen = false
		n.thaws++
		for _, e := range n.endpoints {
			e.discover()
		}
	})
}

// Kill ends a node without a goodbye, as SIGKILL would: it sends nothing more, and its peers
// stay matched until the Lease ends. A new node may take its name at once.
func (b *Bus) Kill(name string) bool {
	return b.each(name, func(n *node) {
		n.dead = true
		n.expireUnlessThawed()
		b.nodes = without(b.nodes, n)
	})
}

func (b *Bus) each(name string, do func(*node)) (found bool) {
	for _, n := range b.nodes {
		if n.name == name {
			found = true
			do(n)
		}
	}
	return found
}

func (n *node) expireUnlessThawed() {
	thaws := n.thaws
	n.bus.After(Lease, func() {
		if n.thaws == thaws {
			for _, e := range n.endpoints {
				e.unmatch()
			}
		}
	})
}

// Usage is how many endpoints the node with this full name has open, and how often it has woken.
func (b *Bus) Usage(name string) (endpoints, steps int) {
	b.each(name, func(n *node) { endpoints, steps = len(n.endpoints), n.steps })
	return endpoints, steps
}
