package transporttest

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

// pair is a network of two nodes, a and b.
type pair struct {
	*Network
	dial ros.Dialer
	a, b ros.Transport
}

// Run checks the contract. connect returns, for one test, a dialer whose nodes find each other.
func Run(t *testing.T, distro msgs.Distro, connect func(*testing.T) ros.Dialer) {
	for _, test := range []struct {
		name string
		run  func(pair)
	}{
		{"messages arrive whole and in order", messagesArrive},
		{"a node hears itself", nodeHearsItself},
		{"a latched topic reaches late readers", latching},
		{"endpoints match by type and QoS", matching},
		{"a stream wakes nobody and keeps the newest", streams},
		{"a flood starves no other endpoint", floods},
		{"callbacks may open, drain and close", reentrantCallbacks},
		{"a panic in a callback leaves no endpoint deaf", panickingCallback},
		{"an oversize message is refused", sizeLimit},
		{"a caller is ready while there is a server", readiness},
		{"replies may come late and in any order", deferredReplies},
		{"each caller gets its own replies", separateCallers},
		{"a new caller's first call is answered", firstCalls},
		{"a burst of calls loses none", burstOfCalls},
		{"a client that cannot be answered holds up no other", unreachableClient},
		{"a closed responder says nothing", closedResponder},
		{"Wait ends for input, Wake and time", waiting},
		{"Close lets the last words out", lastWords},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := pair{Network: NewNetwork(t, distro), dial: connect(t)}
			p.a, p.b = p.Join(p.dial), p.Join(p.dial)
			test.run(p)
		})
	}
}

// link returns a writer on a and a listener on b that have found each other.
func (p pair) link(qos ros.QoS, delivery ros.Delivery) (ros.Writer, *Listener) {
	topic := Topic(qos)
	writer, listener := p.Writer(p.a, topic), p.Listen(p.b, topic, delivery)
	p.Until("they match", func() bool { return writer.Matched() && listener.Matched() })
	return writer, listener
}

func (p pair) expect(listener *Listener, texts ...string) {
	p.Helper()
	p.Until("the messages arrive", func() bool { return len(listener.Heard) >= len(texts) })
	assert.Equal(p, texts, listener.Heard)
}

// pileUp lets what was sent arrive at b, which does not run meanwhile.
func (p pair) pileUp() {
	for start := p.a.Now(); p.a.Now().Sub(start) < 2*quiet; p.a.Wait(quiet) {
		p.a.Dispatch()
	}
}

func (p pair) timeWait(transport ros.Transport, timeout time.Duration) time.Duration {
	start := transport.Now()
	transport.Wait(timeout)
	return transport.Now().Sub(start)
}

func numbers(count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = strconv.Itoa(i)
	}
	return texts
}

func waiting(p pair) {
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	p.Settle()
	assert.GreaterOrEqual(p, p.timeWait(p.b, 20*time.Millisecond), 20*time.Millisecond)

	p.Write(writer, "wake up")
	assert.Less(p, p.timeWait(p.b, patience), patience)
	assert.Empty(p, listener.Heard, "only Dispatch runs callbacks")
	p.b.Dispatch()
	assert.Equal(p, []string{"wake up"}, listener.Heard)

	woken := make(chan struct{})
	go func() {
		p.b.Wake()
		close(woken)
	}()
	<-woken
	p.b.Dispatch()
	assert.Less(p, p.timeWait(p.b, patience), patience, "a Wake before the Wait counts")
	assert.GreaterOrEqual(p, p.timeWait(p.b, 20*time.Millisecond), 20*time.Millisecond, "but only once")
}

func lastWords(p pair) {
	topic, service := Topic(ros.DefaultQoS), Service()
	writer, listener := p.Writer(p.b, topic), p.Listen(p.a, topic, ros.Prompt)
	var requests []string
	p.Serve(p.a, service, func(request string, reply func(string)) {
		requests = append(requests, request)
		reply("ok")
	})
	client := p.Client(p.b, service).AwaitServer()
	p.Until("they match", func() bool { return writer.Matched() && listener.Matched() })
	client.Ask("go")

	p.Write(writer, "goodbye")
	client.Send("stop")
	require.NoError(p, p.b.Close())
	p.expect(listener, "goodbye")
	p.Until("the last request arrives", func() bool { return len(requests) == 2 })
	p.Until("the writer is missed", func() bool { return !listener.Matched() })

	p.b.Wake()
	assert.ErrorIs(p, writer.Write(Text("too late")), ros.ErrClosed)
	_, err := client.Try("too late")
	assert.ErrorIs(p, err, ros.ErrClosed)
	_, err = p.b.NewWriter(topic)
	assert.ErrorIs(p, err, ros.ErrClosed)
	assert.NoError(p, writer.Close())
}
