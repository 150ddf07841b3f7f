package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

const shortestPeriod = 0.001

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
	var stamp *dynamic.Binding[msgs.Time]
	if e.Stamped {
		if field, err = kind.Field("header.stamp"); err == nil {
			stamp, err = dynamic.Bind(field, msgs.TimeMsg)
		}
		if err != nil {
			return nil, e.Errorf("stamped", "%w", err)
		}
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
	return func() {
		if stamp != nil {
			_ = stamp.Set(&message, new(c.world.Sim.Stamp())) // a time always fits
		}
		c.publishers[key].Publish(&message)
	}, nil
}

func (c *client) publish(e *Event) error {
	send, err := c.publication(e)
	if err != nil {
		return err
	}
	topic := strings.TrimPrefix(e.Topic, "/")
	c.repeating[topic] = e
	var repeat func()
	repeat = func() {
		if c.repeating[topic] != e {
			return
		}
		if send(); e.Every > 0 {
			c.world.Bus.After(e.Every.Duration(), repeat)
		}
	}
	repeat()
	return nil
}

func (c *client) stopPublishing(topic string) error {
	name := strings.TrimPrefix(topic, "/")
	if e := c.repeating[name]; e == nil || e.Every == 0 {
		return fmt.Errorf("nothing is being published on %s with every", topic)
	}
	delete(c.repeating, name)
	return nil
}
