// Package transporttest is the contract that every ros.Transport keeps, as a test suite.
//
// It uses only types from std_msgs and rcl_interfaces, which every ROS install has.
package transporttest

import (
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

const (
	// patience bounds a wait for something that must happen; a passing test never uses it up.
	patience = 20 * time.Second
	// quiet is how long to watch for something that must not happen.
	quiet = 100 * time.Millisecond
)

var names atomic.Int64

// Network is a test's set of transports, which it runs from the test's goroutine.
type Network struct {
	testing.TB
	distro     msgs.Distro
	transports []ros.Transport
}

// NewNetwork returns an empty network.
func NewNetwork(t testing.TB, distro msgs.Distro) *Network { return &Network{TB: t, distro: distro} }

// Join adds a node, which leaves when the test ends.
func (n *Network) Join(dial ros.Dialer) ros.Transport {
	n.Helper()
	transport, err := dial(ros.Identity{Name: fmt.Sprint("node", names.Add(1)), Namespace: "/contract", Distro: n.distro})
	require.NoError(n, err)
	n.Cleanup(func() { require.NoError(n, transport.Close()) })
	n.transports = append(n.transports, transport)
	return transport
}

// Until runs every node until done.
func (n *Network) Until(what string, done func() bool) {
	n.Helper()
	require.True(n, n.runUntil(patience, done), "gave up waiting until %s", what)
}

// Settle runs every node for long enough that whatever was sent has arrived.
func (n *Network) Settle() { n.runUntil(quiet, func() bool { return false }) }

func (n *Network) runUntil(limit time.Duration, done func() bool) bool {
	clock := n.transports[0]
	for start := clock.Now(); clock.Now().Sub(start) < limit; clock.Wait(time.Millisecond) {
		for _, transport := range n.transports {
			transport.Dispatch()
		}
		if done() {
			return true
		}
	}
	return false
}

// Topic returns a topic of strings with a name of its own.
func Topic(qos ros.QoS) ros.Endpoint { return endpoint("std_msgs/msg/String", qos) }

// Service returns a service with a name of its own, for use with Ask and Serve.
func Service() ros.Endpoint {
	return endpoint("rcl_interfaces/srv/ListParameters", ros.QoS{Depth: 1000})
}

func endpoint(typeName string, qos ros.QoS) ros.Endpoint {
	return ros.Endpoint{Name: fmt.Sprintf("/contract/p%d/e%d", os.Getpid(), names.Add(1)), Type: typeName, QoS: qos}
}

func encode(fill func(*msgs.Encoder)) []byte {
	var e msgs.Encoder
	e.Reset(msgs.AnyDistro)
	fill(&e)
	return e.Bytes()
}

// Text is a std_msgs/String.
func Text(text string) []byte { return encode(func(e *msgs.Encoder) { e.String(text) }) }

// listed is a list of one string and then zeros: both a request and a reply of Service.
func listed(text string) []byte {
	return encode(func(e *msgs.Encoder) {
		e.Uint32(1)
		e.String(text)
		e.Uint64(0)
	})
}

func (n *Network) textOf(message []byte, inList bool) string {
	var d msgs.Decoder
	d.Reset(message, msgs.AnyDistro)
	if inList {
		require.EqualValues(n, 1, d.Uint32())
	}
	text := d.String()
	require.NoError(n, d.Err())
	return text
}

// Writer opens a writer.
func (n *Network) Writer(on ros.Transport, topic ros.Endpoint) ros.Writer {
	writer, err := on.NewWriter(topic)
	require.NoError(n, err)
	return writer
}

// Write publishes each text.
func (n *Network) Write(writer ros.Writer, texts ...string) {
	for _, text := range texts {
		require.NoError(n, writer.Write(Text(text)))
	}
}

// Listener is a reader that keeps what it hears.
type Listener struct {
	ros.Reader
	Heard []string
	Then  func() // if set, runs after each message
}

// Listen opens a reader.
func (n *Network) Listen(on ros.Transport, topic ros.Endpoint, delivery ros.Delivery) *Listener {
	l := &Listener{}
	var err error
	l.Reader, err = on.NewReader(topic, delivery, func(message []byte) {
		l.Heard = append(l.Heard, n.textOf(message, false))
		if l.Then != nil {
			l.Then()
		}
	})
	require.NoError(n, err)
	return l
}

// Client is a caller that keeps its replies, by call.
type Client struct {
	ros.Caller
	Replies map[int64]string
	network *Network
}

// Client opens a caller.
func (n *Network) Client(on ros.Transport, service ros.Endpoint) *Client {
	c := &Client{Replies: map[int64]string{}, network: n}
	var err error
	c.Caller, err = on.NewCaller(service, func(call int64, reply []byte) {
		require.NotContains(n, c.Replies, call, "a second reply")
		c.Replies[call] = n.textOf(reply, true)
	})
	require.NoError(n, err)
	return c
}

// AwaitServer runs the network until the client is ready.
func (c *Client) AwaitServer() *Client {
	c.network.Until("the server is found", func() bool { return c.Ready() == nil })
	return c
}

// Try sends a request.
func (c *Client) Try(text string) (int64, error) { return c.Call(listed(text)) }

// Send sends a request, which must be possible.
func (c *Client) Send(text string) int64 {
	call, err := c.Try(text)
	require.NoError(c.network, err)
	return call
}

// Ask sends a request and runs the network until its reply is there.
func (c *Client) Ask(text string) string {
	call := c.Send(text)
	c.network.Until("the reply arrives", func() bool { return c.Replies[call] != "" })
	return c.Replies[call]
}

// Serve opens a responder, and returns the function that closes it.
func (n *Network) Serve(on ros.Transport, service ros.Endpoint, handle func(request string, reply func(string))) func() {
	responder, err := on.NewResponder(service, func(request []byte, reply func([]byte) error) {
		handle(n.textOf(request, true), func(text string) { require.NoError(n, reply(listed(text))) })
	})
	require.NoError(n, err)
	return func() { require.NoError(n, responder.Close()) }
}

// Echo answers "x" with "re: x".
func Echo(request string, reply func(string)) { reply("re: " + request) }
