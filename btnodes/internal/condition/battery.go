package condition

import (
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("IsBatteryLow", "Succeeds if the battery's last reading is at or below a limit. Fails before the first. "+
		"Unlike Nav2's, it hears a best-effort publisher, and judges the last message by the present limit.", func() *isBatteryLow { return &isBatteryLow{} })
	add("IsBatteryCharging", "Succeeds if the battery last said that it is charging. "+
		"Unlike Nav2's, it hears a best-effort publisher.", func() *isBatteryCharging { return &isBatteryCharging{} })
}

// battery is the leaf of a condition on the last BatteryState.
type battery struct {
	kit.Base
	Topic bt.In[string] `port:"battery_topic" default:"/battery_status" help:"A sensor_msgs/BatteryState topic"`

	topic  string
	latest *kit.Latest[msgs.BatteryState]
}

func (b *battery) Attach(env *kit.Env, _ *bt.Node) error {
	b.Env = env
	if b.Topic.Key() != "" {
		return nil
	}
	return b.listen()
}

func (b *battery) listen() error {
	topic := b.Topic.Or("")
	if b.latest != nil && topic == b.topic {
		return nil
	}
	if topic == "" {
		return kit.Unset(&b.Topic)
	}
	latest, err := kit.ListenTo(b.Env, msgs.BatteryStateMsg, topic)
	if err == nil {
		b.topic, b.latest = topic, latest
	}
	return err
}

func (b *battery) test(n *bt.Node, holds func(*msgs.BatteryState) bool) bt.Status {
	if err := b.listen(); err != nil {
		return b.Fail(n, err)
	}
	return bt.StatusOf(b.latest.Count > 0 && holds(b.latest.Message))
}

func (b *battery) Explain() kit.Failure {
	if b.latest == nil || b.latest.Count == 0 {
		return kit.Failure{Text: "nothing has been published on " + b.topic}
	}
	return kit.Failure{Text: fmt.Sprintf("the battery is at %.3g (%.1f V)", b.latest.Message.Percentage, b.latest.Message.Voltage)}
}

type isBatteryLow struct {
	battery
	Limit     bt.In[float64] `port:"min_battery" default:"0.0" help:"The limit, in the message's own unit: a percentage usually runs from 0 to 1"`
	IsVoltage bt.In[bool]    `port:"is_voltage" default:"false" help:"Whether the limit is a voltage"`
}

func (l *isBatteryLow) Tick(n *bt.Node) bt.Status {
	return l.test(n, func(state *msgs.BatteryState) bool {
		if l.IsVoltage.Or(false) {
			return state.Voltage <= float32(l.Limit.Or(0))
		}
		return state.Percentage <= float32(l.Limit.Or(0))
	})
}

type isBatteryCharging struct{ battery }

func (c *isBatteryCharging) Tick(n *bt.Node) bt.Status {
	return c.test(n, func(state *msgs.BatteryState) bool { return state.PowerSupplyStatus == msgs.PowerSupplyStatusCharging })
}
