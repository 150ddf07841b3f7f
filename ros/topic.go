package ros

import (
	"fmt"

	"btnav/msgs"
)

// Publisher writes messages of one type to a topic.
type Publisher[T any] struct {
	*outlet
	encode func(*msgs.Encoder, *T)
}

// NewPublisher advertises a topic.
func NewPublisher[T any](n *Node, kind msgs.Type[T], name string, qos QoS) (*Publisher[T], error) {
	o, err := n.advertise(kind.Name, name, qos)
	if err != nil {
		return nil, err
	}
	return &Publisher[T]{outlet: o, encode: kind.Encode}, nil
}

// Publish sends a message; the caller may reuse it at once.
func (p *Publisher[T]) Publish(message *T) {
	p.publish(func(e *msgs.Encoder) { p.encode(e, message) })
}

type outlet struct {
	node   *Node
	name   string
	writer Writer
}

func (n *Node) advertise(typeName, name string, qos QoS) (*outlet, error) {
	topic, err := n.endpoint(name, TopicName, typeName, qos)
	if err != nil {
		return nil, err
	}
	writer, err := n.transport.NewWriter(topic)
	if err != nil {
		return nil, fmt.Errorf("publishing %s: %w", topic.Name, err)
	}
	return &outlet{node: n, name: topic.Name, writer: writer}, nil
}

func (o *outlet) publish(write writing) { o.node.warn(o.name, o.writer.Write(o.node.encode(write))) }

// Subscribers counts them, the node's own included. It is -1 on a transport that cannot count.
func (o *outlet) Subscribers() int {
	if counter, ok := o.writer.(interface{ Subscribers() int }); ok {
		return counter.Subscribers()
	}
	return -1
}

// Matched reports whether anyone subscribes.
func (o *outlet) Matched() bool { return o.writer.Matched() }

// Close withdraws the publisher.
func (o *outlet) Close() { o.node.warn(o.name, o.writer.Close()) }

// Subscription receives the messages of a topic.
type Subscription struct {
	node   *Node
	name   string
	reader Reader
}

// Subscribe calls receive for each message. The message and its slices are reused for the
// next one, so receive copies what it keeps.
func Subscribe[T any](n *Node, kind msgs.Type[T], name string, qos QoS, delivery Delivery, receive func(*T)) (*Subscription, error) {
	message, decode := new(T), kind.Decode
	return n.subscribe(kind.Name, name, qos, delivery, func(d *msgs.Decoder) { decode(d, message) }, func() { receive(message) })
}

func (n *Node) subscribe(typeName, name string, qos QoS, delivery Delivery, read reading, received func()) (*Subscription, error) {
	topic, err := n.endpoint(name, TopicName, typeName, qos)
	if err != nil {
		return nil, err
	}
	reader, err := n.transport.NewReader(topic, delivery, func(data []byte) {
		defer n.rescue()
		if err := n.decode(typeName, data, read); err != nil {
			n.warn(topic.Name, err)
			return
		}
		received()
	})
	if err != nil {
		return nil, fmt.Errorf("subscribing to %s: %w", topic.Name, err)
	}
	return &Subscription{node: n, name: topic.Name, reader: reader}, nil
}

// Name is the resolved name of the topic.
func (s *Subscription) Name() string { return s.name }

// Drain hands over the waiting messages of a Stream.
func (s *Subscription) Drain() { s.reader.Drain() }

// Matched reports whether anyone publishes.
func (s *Subscription) Matched() bool { return s.reader.Matched() }

// Close ends the subscription.
func (s *Subscription) Close() { s.node.warn(s.name, s.reader.Close()) }
