package tf

import (
	"bytes"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	// queueDepth holds a second of messages at 1 kHz.
	queueDepth = 1024
	// smallestTransform is a stamp, two empty names and seven numbers, in bytes.
	smallestTransform = 8 + 2*4 + 7*8
)

// Listener fills a Buffer from /tf and /tf_static. Nothing arrives until Drain is called.
type Listener struct {
	*Buffer
	node            *ros.Node
	endpoints       ros.Group
	static, dynamic *ros.Subscription
	now             time.Duration
	incoming        sample
}

// Listen subscribes to the transforms.
func Listen(node *ros.Node) (*Listener, error) {
	l := &Listener{Buffer: NewBuffer(), node: node}
	ros.Into(&l.endpoints, &l.static)(l.subscribe("/tf_static", true))
	ros.Into(&l.endpoints, &l.dynamic)(l.subscribe("/tf", false))
	if err := l.endpoints.Check(); err != nil {
		return nil, err
	}
	return l, nil
}

// Drain takes in what has arrived. Call it before a look-up, and a few times a second in between.
func (l *Listener) Drain() {
	l.now = l.node.Elapsed()
	l.static.Drain()
	l.dynamic.Drain()
}

// Close ends the subscriptions. The buffer keeps what it has.
func (l *Listener) Close() { l.endpoints.Close() }

// subscribe decodes straight into the buffer, so that known names are never copied.
func (l *Listener) subscribe(topic string, static bool) (*ros.Subscription, error) {
	kind := msgs.Type[struct{}]{Name: msgs.TFMessageMsg.Name, Decode: func(d *msgs.Decoder, _ *struct{}) { l.decode(d, static) }}
	return ros.Subscribe(l.node, kind, topic, ros.QoS{Depth: queueDepth, Latched: static}, ros.Stream, func(*struct{}) {})
}

func (l *Listener) decode(d *msgs.Decoder, static bool) {
	s := &l.incoming
	s.reached = l.now
	for range d.Count(smallestTransform) {
		msgs.TimeMsg.Decode(d, &s.stamp)
		parent, child := readFrameName(d), readFrameName(d)
		msgs.TransformMsg.Decode(d, &s.value)
		if d.Err() != nil {
			return
		}
		if f := l.frames[string(child)]; f != nil && f.parent != nil && f.parent.name == string(parent) {
			l.set(f.parent, f, s, static)
		} else {
			l.setNamed(string(parent), string(child), *s, static)
		}
	}
}

func readFrameName(d *msgs.Decoder) []byte { return bytes.TrimPrefix(d.StringBytes(), []byte("/")) }
