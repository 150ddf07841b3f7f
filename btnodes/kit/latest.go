package kit

import (
	"btnav/msgs"
	"btnav/ros"
)

// Latest is the last message of a steady topic, which all nodes that read the topic share.
type Latest[T any] struct {
	*ros.Subscription
	// Message is valid until the next tick, and Count is how many there have been.
	Message *T
	Count   int
}

// ListenTo returns the Latest of a topic. It matches reliable and best-effort publishers alike.
func ListenTo[T any](env *Env, kind msgs.Type[T], topic string) (*Latest[T], error) {
	return Shared(env, kind.Name+" "+topic, func() (_ *Latest[T], err error) {
		l := &Latest[T]{Message: new(T)}
		l.Subscription, err = ros.Subscribe(env.Node, kind, topic, ros.QoS{Depth: 1, BestEffort: true}, ros.Stream, func(message *T) {
			// The swap hands the subscription the old value to decode into next.
			*l.Message, *message = *message, *l.Message
			l.Count++
		})
		return l, err
	})
}
