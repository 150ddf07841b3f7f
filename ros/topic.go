package ros

import (
	"fmt"

	"btnav/msgs"
)

// Publisher writes messages of one type to a topic.
type Publisher[T any] struct {
	node   *Node
	name   string
	kind   msgs.Type[T]
	writer Writer
}

// NewPublisher advertises a topic.
func NewPublisher[T any](n *Node, kind msgs.Type[T], name string, qos QoS) (*Publisher[T], error) {
	topic, err := n.endpoint(name, TopicName, kind.Name, qos)
	if err != nil {
		return nil, err
	}
	writer, err := n.transport.NewWriter(topic)
	if err != nil {
		return nil, fmt.Errorf("publishing %s: %w", topic.Name, err)
	}
	return &Publisher[T]{node: n, name: topic.Name, kind: kind, writer: writer}, nil
}

// Publish sends a message; the caller may reuse it at once.
func (p *Publisher[T]) Publish(message *T) {
	p.node.warn(p.name, p.writer.Write(encode(p.node, p.kind, message)))
}

// Matched reports whether anyone subscribes.
func (p *Publisher[T]) Matched() bool { return p.writer.Matched() }

// Close withdraws the publisher.
func (p *Publisher[T]) Close() { p.node.warn(p.name, p.writer.Close()) }

// Subscription receives the messages of a topic.
type Subscription struct {
	node   *Node
	name   string
	reader Reader
}

// Subscribe calls receive for each message. The message and its slices are reused for the
// next one, so receive copies what it keeps.
func Subscribe[T any](n *Node, kind msgs.Type[T], name string, qos QoS, delivery Delivery, receive func(*T)) (*Subscription, error) {
	topic, err := n.endpoint(name, TopicName, kind.Name, qos)
	if err != nil {
		return nil, err
	}
	var message T
	reader, err := n.transport.NewReader(topic, delivery, func(data []byte) {
		defer n.rescue()
		if err := decode(n, kind, data, &message); err != nil {
			n.warn(topic.Name, err)
			return
		}
		receive(&message)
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
