package action

import (
	"cmp"
	"fmt"
	"strings"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/ros"
)

func init() {
	for _, kind := range [][2]string{
		{"PlannerSelector", "planner"}, {"ControllerSelector", "controller"}, {"SmootherSelector", "smoother"},
		{"GoalCheckerSelector", "goal_checker"}, {"ProgressCheckerSelector", "progress_checker"}, {"PathHandlerSelector", "path_handler"},
	} {
		id, plugin := kind[0], kind[1]
		help := fmt.Sprintf("Outputs the %s last named on a topic, or the default. "+
			"Unlike Nav2's, it hears a volatile publisher too, and reads the default at each tick.", strings.ReplaceAll(plugin, "_", " "))
		spec := bt.Spec{ID: id, Kind: bt.Action, Help: help, Vars: map[string]string{"plugin": plugin}}
		part.Add(&Nodes, spec, func() *selector { return &selector{topic: plugin + "_selector"} })
	}
}

type selector struct {
	kit.Base
	Default  bt.In[string]  `port:"default_$plugin" help:"The id to use until a message names another; an empty message returns to it"`
	Topic    bt.In[string]  `port:"topic_name" help:"A std_msgs/String topic; default: the plugin kind and _selector"`
	Selected bt.Out[string] `port:"selected_$plugin" help:"The id in use"`

	topic     string
	selection *selection
}

func (s *selector) Attach(env *kit.Env, _ *bt.Node) error {
	s.Env = env
	return s.listen()
}

func (s *selector) listen() (err error) {
	if topic := cmp.Or(s.Topic.Or(""), s.topic); topic != s.topic || s.selection == nil {
		s.topic = topic
		s.selection, err = kit.Shared(s.Env, topic, func() (*selection, error) { return newSelection(s.Env, topic) })
	}
	return err
}

func (s *selector) Tick(n *bt.Node) bt.Status {
	if err := s.listen(); err != nil {
		return s.Fail(n, err)
	}
	id := cmp.Or(s.selection.id, s.Default.Or(""))
	if id == "" {
		return s.Fail(n, fmt.Errorf("nothing was selected on %s, and %w", s.topic, kit.Unset(&s.Default)))
	}
	kit.Update(&s.Selected, id)
	return bt.Success
}

// selection is the last id named on a topic. It outlives goals and trees.
type selection struct {
	ros.Group
	id string
}

// newSelection subscribes twice: only a latched reader gets a message from before start-up, and
// only a volatile one matches a volatile publisher.
func newSelection(env *kit.Env, topic string) (*selection, error) {
	s := &selection{}
	receive := func(message *msgs.String) {
		if message.Data != s.id {
			s.id = message.Data
			env.Node.Log.Info(fmt.Sprintf("%s: selected %q", topic, s.id))
			env.Wake()
		}
	}
	s.Add(ros.Subscribe(env.Node, msgs.StringMsg, topic, ros.LatchedQoS, ros.Prompt, receive))
	s.Add(ros.Subscribe(env.Node, msgs.StringMsg, topic, ros.QoS{Depth: 1}, ros.Prompt, receive))
	return s, s.Check()
}
