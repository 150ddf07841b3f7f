package generic

import (
	"strconv"
	"strings"

	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// composer makes an outgoing message from the settings.
type composer struct {
	template dynamic.Value // with the literals filled in
	inputs   []transfer
	stamps   []*dynamic.Field
}

func (c *composer) compile(s *settings, part string, message *dynamic.Message) error {
	*c = composer{template: message.New()}
	return s.eachField(part, message, func(given *setting, field *dynamic.Field) error {
		carrier := carrierOf(field)
		nav2Literal := carrier.geometric && strings.Contains(given.Literal, ";")
		switch {
		case given.Literal == "now" && field.TypeName() == msgs.TimeMsg.Name:
			c.stamps = append(c.stamps, field)
			return nil
		case given.Entry == nil && !nav2Literal && len(c.inputs) > 0:
			// It may lie inside a field that a key fills, so it is set after that one.
			c.inputs = append(c.inputs, func(message *dynamic.Value) error { return setText(field, message, given.Literal) })
			return setText(field, &c.template, given.Literal)
		case given.Entry == nil && !nav2Literal:
			return setText(field, &c.template, given.Literal)
		}
		input, err := carrier.fromPort(given)
		if err == nil && nav2Literal {
			err = input(&c.template)
		}
		c.inputs = append(c.inputs, input)
		return err
	})
}

func (c *composer) compose(env *kit.Env, message *dynamic.Value) error {
	message.CopyFrom(c.template)
	for _, input := range c.inputs {
		if err := input(message); err != nil {
			return err
		}
	}
	for _, stamp := range c.stamps {
		if err := stamp.SetNumber(message, float64(env.Node.Now())/1e9); err != nil {
			return err
		}
	}
	return nil
}

// setText is Field.Set, which also takes a list as trees write one, a;b;c, and a message without
// its outer braces.
func setText(field *dynamic.Field, message *dynamic.Value, text string) error {
	switch trimmed := strings.TrimSpace(text); {
	case field.Kind() == dynamic.KindMessage && !strings.HasPrefix(trimmed, "{"):
		text = "{" + text + "}"
	case field.Kind() == dynamic.KindList && trimmed != "" && !strings.HasPrefix(trimmed, "["):
		items := strings.Split(trimmed, ";")
		for i, item := range items {
			items[i] = strconv.Quote(item)
		}
		text = "[" + strings.Join(items, ", ") + "]"
	}
	return field.Set(message, text)
}

// outputs copy fields of an incoming message to the blackboard.
type outputs []transfer

func (o *outputs) compile(s *settings, part string, message *dynamic.Message) error {
	*o = nil
	return s.eachField(part, message, func(given *setting, field *dynamic.Field) error {
		output, err := carrierOf(field).toPort(given)
		*o = append(*o, output)
		return err
	})
}

func (o outputs) write(message *dynamic.Value) {
	for _, output := range o {
		_ = output(message) // only the way into a message can fail
	}
}
