package generic

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/yamlfile"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

var checkTopicForm = form{
	id: "CheckTopic", kind: bt.Condition,
	help: "Tests a field of a topic's last message, and fails if there is none. message.FIELD names a key for a field. " +
		"With no field to test, it goes by the message's only field, if that is a bool. In the first second after the topic is opened, it is " +
		"RUNNING until a message comes.",
	options: testOptions(typeOption("sensor_msgs/msg/BatteryState"), topicOption,
		bt.PortModel{Name: "max_age", Type: "double", Help: "Seconds after its arrival that a message counts, whatever its stamp; default: for ever"},
		bt.PortModel{Name: "qos", Type: "string", Default: "any", Help: "The publishers to hear: any, latched, reliable or best_effort. For any it " +
			"subscribes three times, so name one kind for large messages, or to avoid ROS's warning of incompatible QoS"}),
	outputs: []string{"message"},
	build:   func(s settings) leaf { return &checkTopic{settings: s} },
}

var (
	reliableQoS   = ros.QoS{Depth: 1}
	bestEffortQoS = ros.QoS{Depth: 1, BestEffort: true}
	// No one reader suits every publisher. Of readers that have a message at once the last one
	// wins: not the latched one, whose message may be old, nor one that may have lost the newest.
	readerSets = map[string][]ros.QoS{
		"any": {ros.LatchedQoS, bestEffortQoS, reliableQoS}, "latched": {ros.LatchedQoS}, "reliable": {reliableQoS}, "best_effort": {bestEffortQoS},
	}
)

func parseQoS(name string) (string, error) {
	if readerSets[name] == nil {
		return "", fmt.Errorf("unknown choice %.40q%s", name, yamlfile.Choices(name, slices.Sorted(maps.Keys(readerSets))))
	}
	return name, nil
}

type checkTopic struct {
	settings
	env     *kit.Env
	kind    *dynamic.Message
	qos     string
	maxAge  time.Duration // 0 sets no limit
	verdict verdict
	inlet   *inlet
	written uint64 // the count of the message that the outputs hold
}

func (c *checkTopic) compile(types *types) (err error) {
	if c.kind, err = required(&c.settings, "type", types.message); err != nil {
		return err
	}
	if c.qos, err = literal(&c.settings, "qos", "any", parseQoS); err != nil {
		return err
	}
	seconds, err := literal(&c.settings, "max_age", 0, parseNumber)
	c.maxAge = kit.Seconds(seconds)
	var flag *dynamic.Field
	if names := c.kind.FieldNames(); len(names) == 1 {
		flag = fieldOfKind(c.kind, names[0], dynamic.KindBool)
	}
	return cmp.Or(err, c.verdict.compile(&c.settings, "message", c.kind, flag))
}

func (c *checkTopic) Attach(env *kit.Env, _ *bt.Node) error {
	c.env = env
	topic, err := required(&c.settings, "topic", parseName)
	if err = cmp.Or(c.compile(typesOf(env)), err); err != nil {
		return err
	}
	c.inlet, err = kit.Shared(env, c.kind.Type.Name+" "+topic+" "+c.qos, func() (*inlet, error) {
		return newInlet(env.Node, c.kind, topic, readerSets[c.qos])
	})
	return err
}

func (c *checkTopic) Tick(n *bt.Node) bt.Status {
	in := c.inlet
	if in.count == 0 && c.env.Node.Steady()-in.openedAt < discoveryTime {
		return n.Pending() // a latched message may be on its way
	}
	if in.count == 0 || c.tooOld() {
		return bt.Failure
	}
	if c.written != in.count {
		c.written = in.count
		c.verdict.write(&in.last)
	}
	return bt.StatusOf(c.verdict.passes(&in.last))
}

func (c *checkTopic) age() time.Duration { return c.env.Localization.Now() - c.inlet.arrivedAt }

func (c *checkTopic) tooOld() bool { return c.maxAge > 0 && c.age() > c.maxAge }

// Restart has the outputs written again, since a new goal clears some.
func (c *checkTopic) Restart(*bt.Node) { c.written = 0 }

// Explain implements kit.Explainer.
func (c *checkTopic) Explain() kit.Failure {
	failure := kit.Failure{Server: c.inlet.readers[0].Name()}
	switch {
	case c.inlet.count == 0:
		failure.Text = fmt.Sprintf("no %s has arrived", c.kind.Type.Name)
	case c.tooOld():
		failure.Text = fmt.Sprintf("the last message is %.1f s old, and max_age is %v", c.age().Seconds(), c.maxAge)
	case !c.verdict.passes(&c.inlet.last):
		failure.Text = c.verdict.objection(&c.inlet.last)
	}
	return failure
}

// inlet is a topic's last message. All nodes share it, and it outlives goals and trees.
type inlet struct {
	ros.Group
	readers             []*ros.Subscription
	last                dynamic.Value
	count               uint64
	openedAt, arrivedAt time.Duration
}

func newInlet(node *ros.Node, kind *dynamic.Message, topic string, profiles []ros.QoS) (*inlet, error) {
	in := &inlet{openedAt: node.Steady(), readers: make([]*ros.Subscription, len(profiles))}
	receive := func(message *dynamic.Value) {
		// The swap hands the subscription the old value to decode into next.
		in.last, *message = *message, in.last
		in.count, in.arrivedAt = in.count+1, node.Elapsed()
	}
	for i, qos := range profiles {
		ros.Into(&in.Group, &in.readers[i])(ros.Subscribe(node, kind.Type, topic, qos, ros.Stream, receive))
	}
	return in, in.Check()
}

// Drain implements kit.Stream. Since that runs with no goal too, a message's age is known.
func (in *inlet) Drain() {
	for _, reader := range in.readers {
		reader.Drain()
	}
}
