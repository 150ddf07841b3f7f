package transporttest

import (
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/ros"
)

func messagesArrive(p pair) {
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	texts := []string{"", "a", "ab", "abc", strings.Join(numbers(30_000), " "), "né"}
	for _, text := range texts {
		message := Text(text)
		require.NoError(p, writer.Write(message))
		clear(message) // the transport may not keep the caller's bytes
	}
	p.expect(listener, texts...)
}

func nodeHearsItself(p pair) {
	p.b = p.a
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	p.Write(writer, "echo")
	p.expect(listener, "echo")

	service := Service()
	p.Serve(p.a, service, Echo)
	assert.Equal(p, "re: me", p.Client(p.a, service).AwaitServer().Ask("me"))
}

func latching(p pair) {
	topic := Topic(ros.QoS{Depth: 2, Latched: true})
	writer := p.Writer(p.a, topic)
	p.Write(writer, "dropped", "older", "newer")
	topic.QoS.Depth = 10
	p.expect(p.Listen(p.b, topic, ros.Prompt), "older", "newer")

	topic.QoS = ros.DefaultQoS
	volatile := p.Listen(p.a, topic, ros.Prompt)
	p.Until("the volatile reader matches", volatile.Matched)
	p.Settle()
	assert.Empty(p, volatile.Heard)
}

func matching(p pair) {
	topic := Topic(ros.SensorQoS)
	writer := p.Writer(p.a, topic)
	with := func(qos ros.QoS) ros.Endpoint { return ros.Endpoint{Name: topic.Name, Type: topic.Type, QoS: qos} }
	reliable := p.Listen(p.b, with(ros.DefaultQoS), ros.Prompt)
	latched := p.Listen(p.b, with(ros.QoS{Depth: 1, BestEffort: true, Latched: true}), ros.Prompt)
	otherType := p.Listen(p.Join(p.dial), ros.Endpoint{Name: topic.Name, Type: "std_msgs/msg/Bool", QoS: topic.QoS}, ros.Prompt)
	fitting := p.Listen(p.b, topic, ros.Prompt)
	p.Until("the fitting reader matches", func() bool { return fitting.Matched() && writer.Matched() })
	p.Settle()
	assert.False(p, reliable.Matched(), "reliable reader, best-effort writer")
	assert.False(p, latched.Matched(), "latched reader, volatile writer")
	assert.False(p, otherType.Matched())

	require.NoError(p, fitting.Close())
	p.Until("the writer is alone", func() bool { return !writer.Matched() })
	p.Writer(p.a, with(ros.LatchedQoS))
	p.Until("a writer that offers more suits both", func() bool { return reliable.Matched() && latched.Matched() })
}

func streams(p pair) {
	topic := Topic(ros.DefaultQoS)
	writer := p.Writer(p.a, topic)
	topic.QoS.Depth = 3
	stream := p.Listen(p.b, topic, ros.Stream)
	p.Until("the stream flows", func() bool {
		p.Write(writer, "ready?")
		stream.Drain()
		return len(stream.Heard) > 0
	})
	p.Settle()
	stream.Heard = nil

	p.Write(writer, numbers(5)...)
	assert.GreaterOrEqual(p, p.timeWait(p.b, 3*quiet), 3*quiet)
	p.b.Dispatch()
	assert.Empty(p, stream.Heard)
	stream.Drain()
	stream.Drain()
	assert.Equal(p, []string{"2", "3", "4"}, stream.Heard)
}

func floods(p pair) {
	floodWriter, flooded := p.link(ros.QoS{Depth: 500}, ros.Prompt)
	calmWriter, calm := p.link(ros.DefaultQoS, ros.Prompt)
	var floodedAtCalm int
	calm.Then = func() { floodedAtCalm = len(flooded.Heard) }
	p.Write(calmWriter, "cancel")
	p.Write(floodWriter, numbers(500)...)
	p.pileUp()
	for len(flooded.Heard) < 500 {
		require.Less(p, p.timeWait(p.b, patience), patience, "input is waiting")
		p.b.Dispatch()
	}
	assert.Equal(p, numbers(500), flooded.Heard)
	assert.Equal(p, []string{"cancel"}, calm.Heard)
	assert.Positive(p, floodedAtCalm, "endpoints take turns in the order they were opened")
	assert.Less(p, floodedAtCalm, 500)
}

func reentrantCallbacks(p pair) {
	streamWriter, stream := p.link(ros.DefaultQoS, ros.Stream)
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	doomedWriter, doomed := p.link(ros.DefaultQoS, ros.Prompt)
	latchedTopic := Topic(ros.LatchedQoS)
	p.Write(p.Writer(p.a, latchedTopic), "found")
	var opened *Listener
	listener.Then = func() {
		stream.Drain()
		if len(listener.Heard) == 2 {
			opened = p.Listen(p.b, latchedTopic, ros.Prompt)
			require.NoError(p, listener.Close())
			require.NoError(p, doomed.Close())
		}
	}
	p.Write(streamWriter, "a stream's message, longer than the others")
	p.Write(writer, "first", "second", "after the close")
	p.Write(doomedWriter, "never seen")
	p.pileUp()

	p.expect(listener, "first", "second")
	p.expect(opened, "found")
	assert.Len(p, listener.Heard, 2)
	assert.Len(p, stream.Heard, 1)
	assert.Empty(p, doomed.Heard)
}

func panickingCallback(p pair) {
	faultyWriter, faulty := p.link(ros.DefaultQoS, ros.Prompt)
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	faulty.Then = func() { panic("a fault in a callback") }
	p.Write(faultyWriter, "first")
	p.Write(writer, "waiting behind it")
	p.pileUp()
	require.Panics(p, p.b.Dispatch)
	faulty.Then = nil
	p.expect(listener, "waiting behind it")
	p.Write(faultyWriter, "second")
	p.expect(faulty, "first", "second")
}

func sizeLimit(p pair) {
	writer, listener := p.link(ros.DefaultQoS, ros.Prompt)
	huge := make([]byte, ros.MaxMessageSize+1)
	assert.ErrorContains(p, writer.Write(huge), "limit of 32 MiB")
	_, err := p.Client(p.a, Service()).Call(huge)
	assert.ErrorContains(p, err, "limit of 32 MiB")
	p.Write(writer, "still here")
	p.expect(listener, "still here")
}
