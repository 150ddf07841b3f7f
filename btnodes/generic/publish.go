package generic

import (
	"cmp"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

var topicOption = bt.PortModel{Name: "topic", Type: "string", Required: true, Help: "Name of the topic"}

var publishForm = form{
	id: "Publish", kind: bt.Action, help: "Publishes a message of any type, which message.FIELD fills in. " +
		"It does so reliably, once at each tick. In the first second after the topic is opened, it is RUNNING until a subscriber is found. " +
		"Nothing supervises what the message sets off, so move the robot with an action, not on cmd_vel.",
	options: []bt.PortModel{typeOption("std_msgs/msg/String"), topicOption,
		{Name: "latched", Type: "bool", Default: "false", Help: "Whether later subscribers get the last message too"}},
	inputs: []string{"message"},
	build:  func(s settings) leaf { return &publish{settings: s} },
}

type publish struct {
	kit.Base
	settings
	kind     *dynamic.Message
	latched  bool
	composer composer
	message  dynamic.Value
	outlet   *outlet
}

// outlet is a publisher that all nodes share.
type outlet struct {
	*ros.Publisher[dynamic.Value]
	openedAt time.Duration
}

func (p *publish) compile(types *types) (err error) {
	if p.kind, err = required(&p.settings, "type", types.message); err != nil {
		return err
	}
	p.latched, err = literal(&p.settings, "latched", false, parseBool)
	return cmp.Or(err, p.composer.compile(&p.settings, "message", p.kind))
}

func (p *publish) Attach(env *kit.Env, _ *bt.Node) error {
	p.Env = env
	topic, err := required(&p.settings, "topic", parseName)
	if err = cmp.Or(p.compile(typesOf(env)), err); err != nil {
		return err
	}
	p.outlet, err = kit.Shared(env, fmt.Sprint(p.kind.Type.Name, " ", topic, p.latched), func() (*outlet, error) {
		qos := ros.DefaultQoS
		if p.latched {
			qos = ros.LatchedQoS
		}
		publisher, err := ros.NewPublisher(env.Node, p.kind.Type, topic, qos)
		return &outlet{Publisher: publisher, openedAt: env.Node.Steady()}, err
	})
	return err
}

func (p *publish) Tick(n *bt.Node) bt.Status {
	// A message sent before discovery has found the subscribers would be lost.
	if !p.latched && !p.outlet.Matched() && p.Env.Node.Steady()-p.outlet.openedAt < discoveryTime {
		return n.Pending()
	}
	if err := p.composer.compose(p.Env, &p.message); err != nil {
		return p.Fail(n, err)
	}
	p.outlet.Publish(&p.message)
	return bt.Success
}
