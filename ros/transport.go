// Package ros is a ROS 2 node on top of a Transport that moves only bytes. Names, topics,
// services, actions, timers and the clock are written once here, for every transport.
//
// One goroutine owns a Node and everything made from it, and every callback runs there.
// Only Node.Post may be called from elsewhere.
package ros

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"btnav/msgs"
)

// Transport carries CDR bytes, encapsulation included, between this node and its peers.
//
// Only Wake may be called from another goroutine, and only Wait may block. Bytes passed in
// either direction are valid during that call alone. Callbacks run inside Dispatch and
// Reader.Drain, and may open, use and close any endpoint, their own too.
type Transport interface {
	NewWriter(topic Endpoint) (Writer, error)
	NewReader(topic Endpoint, delivery Delivery, receive func(message []byte)) (Reader, error)
	NewCaller(service Endpoint, receive func(call int64, reply []byte)) (Caller, error)
	// NewResponder serves a service. Each reply may be sent once, at any later time; it does
	// nothing once the responder is closed.
	NewResponder(service Endpoint, receive func(request []byte, reply func([]byte) error)) (io.Closer, error)

	// Dispatch hands over the requests, replies and Prompt messages that have arrived, endpoint
	// by endpoint in the order they were opened. It takes at most DispatchLimit from each, so that a
	// flood on one starves no other; Wait then returns at once.
	Dispatch()
	// Wait returns when Dispatch has work, Wake was called, or the timeout has passed.
	Wait(timeout time.Duration)
	Wake()
	// Now is the system time, with a monotonic reading where time is real.
	Now() time.Time
	// Close gives what was already sent a moment to leave, then closes every endpoint.
	Close() error
}

// DispatchLimit is how many messages one endpoint may hand over in one Dispatch.
const DispatchLimit = 64

// Simulated is a Transport in virtual time, whose runs repeat exactly.
type Simulated interface {
	Transport
	// Drive has the transport call step whenever this node has input, was woken, or has slept
	// for as long as step last returned.
	Drive(step func() time.Duration)
	// Seed is different for each node and the same in every run.
	Seed() uint64
}

// Reporter is a Transport with faults that no call returns, such as a request that it refused.
type Reporter interface {
	// ReportTo has the transport call warn, inside Dispatch or Drain, with the endpoint's name.
	ReportTo(warn func(name string, err error))
}

// Dialer opens a transport for one node.
type Dialer func(Identity) (Transport, error)

// Identity is how a node appears in the ROS graph.
type Identity struct {
	Name      string
	Namespace string // absolute: "/" or "/robot1"
	Enclave   string // "" means "/"
	// Distro is the one whose Nav2 the peers run. It decides the layouts of messages.
	Distro msgs.Distro
	// CoreDistro is that of ROS itself, for a Nav2 that was built on another distro than its own.
	CoreDistro msgs.Distro
}

// Core is the distro of rcl and the middleware.
func (id Identity) Core() msgs.Distro { return cmp.Or(id.CoreDistro, id.Distro) }

// Endpoint is a topic or a service.
type Endpoint struct {
	Name string // resolved: "/robot1/spin/_action/send_goal"
	Type string // "nav_msgs/msg/Path", "std_srvs/srv/Empty", "nav2_msgs/action/Spin_SendGoal"
	QoS  QoS
}

// QoS is a keep-last profile; the zero flags mean reliable and volatile.
type QoS struct {
	Depth      int
	BestEffort bool
	Latched    bool // transient local
}

// The standard profiles.
var (
	DefaultQoS = QoS{Depth: 10}
	LatchedQoS = QoS{Depth: 1, Latched: true}
	SensorQoS  = QoS{Depth: 5, BestEffort: true}
	// ServiceQoS is deeper than ROS's 10, so that a burst of calls loses none.
	ServiceQoS = QoS{Depth: 1000}
	// BulkyQoS is for calls that may carry a path. Cyclone asks for no acknowledgement while a
	// writer sends more than 12 times a second, and so holds on to its whole depth of them.
	BulkyQoS = QoS{Depth: 16}
)

// Delivery says when a reader's messages are handed over. Wake-ups are what costs CPU, so
// anything that arrives steadily should be a Stream.
type Delivery uint8

const (
	// Prompt messages end a Wait and are handed over by Dispatch.
	Prompt Delivery = iota
	// Stream messages wake nobody. The newest Depth of them wait for Reader.Drain.
	Stream
)

// Writer publishes on a topic.
type Writer interface {
	Write(message []byte) error
	// Matched reports whether anyone subscribes. It is cheap enough to ask at every tick.
	Matched() bool
	io.Closer
}

// Reader subscribes to a topic.
type Reader interface {
	// Drain hands over the messages that are waiting, oldest first.
	Drain()
	Matched() bool
	io.Closer
}

// Caller is the client end of a service.
type Caller interface {
	// Call sends a request and returns the number that its reply will carry.
	Call(request []byte) (int64, error)
	// Ready is nil when a server is matched both ways, and ErrNoServer when none is. Any other
	// error says why a server that is there cannot be used.
	Ready() error
	io.Closer
}

// ErrNoServer means that nobody serves the name, or that discovery has not found them yet.
var ErrNoServer = errors.New("no server is running")

// ErrClosed is what sending on a closed endpoint, or opening one on a closed transport, returns.
var ErrClosed = errors.New("already closed")

// MaxMessageSize is the most bytes that a transport sends or hands over in one message.
const MaxMessageSize = 32 << 20

// CheckSize refuses a message that is larger than MaxMessageSize.
func CheckSize(message []byte) error {
	if len(message) > MaxMessageSize {
		return fmt.Errorf("a message of %d bytes is over the limit of %d MiB", len(message), MaxMessageSize>>20)
	}
	return nil
}
