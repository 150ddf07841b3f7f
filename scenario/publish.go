package scenario

import (
	"cmp"
	"slices"

	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

type outlet struct {
	topic, typeName string
	latched         bool
}

// publication returns what sends an event's message. Its data is the field of that name if the
// type has no other, and otherwise the whole message as YAML text.
func (c *client) publication(e *Event) (send func(), err error) {
	kind, err := dynamic.FromEnvironment(c.node.Distro).Message(cmp.Or(e.Type, msgs.StringMsg.Name))
	if err != nil {
		return nil, e.Errorf("type", "%w", err)
	}
	field, _ := kind.Field("")
	if slices.Equal(kind.FieldNames(), []string{"data"}) {
		field, _ = kind.Field("data")
	}
	message := kind.New()
	if err := field.Set(&message, e.Data); err != nil {
		return nil, e.Errorf("data", "%w", err)
	}
	key := outlet{e.Topic, kind.Type.Name, e.Latched == nil || *e.Latched}
	if c.publishers[key] == nil {
		qos := ros.DefaultQoS
		if key.latched {
			qos = ros.LatchedQoS
		}
		if c.publishers[key], err = ros.NewPublisher(c.node, kind.Type, e.Topic, qos); err != nil {
			return nil, e.Errorf("topic", "%w", err)
		}
	}
	return func() { c.publishers[key].Publish(&message) }, nil
}

func (c *client) publish(e *Event) error {
	send, err := c.publication(e)
	if err == nil {
		send()
	}
	return err
}
