package sim

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"btnav/internal/yamlfile"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

// Script is a service or an action of any type, which answers as it is told. It takes the place
// of the simulator's own server of that name.
type Script struct {
	yamlfile.Place
	Service string `yaml:"service"`
	Action  string `yaml:"action"`
	Type    string `yaml:"type"`
	// Moves counts an action's goals as motions, of which only one may run at a time.
	Moves bool `yaml:"moves"`
	// Answers has one for each call, and the last repeats. With none, every call succeeds at once.
	Answers []Answer `yaml:"answers"`
}

// Answer is what a Script does with one call. Fields that it leaves out have their defaults.
type Answer struct {
	yamlfile.Place
	Seconds Seconds `yaml:"seconds"`
	// Outcome is Succeeded unless set. Running is for ever, and a service has no other.
	Outcome  Outcome     `yaml:"outcome"`
	Response MessageText `yaml:"response"`
	Result   MessageText `yaml:"result"`
	Feedback MessageText `yaml:"feedback"`
}

// MessageText is a message, or one of its fields, as YAML text. A file need not quote it.
type MessageText string

// UnmarshalYAML takes any value.
func (m *MessageText) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*m = MessageText(node.Value)
		return nil
	}
	var value any // decoding resolves aliases
	if err := node.Decode(&value); err != nil {
		return errors.New("must be a message's fields, each given once")
	}
	text, err := yaml.Marshal(value)
	*m = MessageText(text)
	return err
}

func (c *Script) name() string { return strings.TrimPrefix(cmp.Or(c.Service, c.Action), "/") }

// Check vets what was read from YAML.
func (c *Script) Check() error {
	if (c.Service == "") == (c.Action == "") {
		return errors.New("a server needs either the name of a service or that of an action")
	}
	if c.Service != "" && c.Moves {
		return c.Errorf("moves", "only an action moves")
	}
	for _, a := range c.Answers {
		switch {
		case c.Action != "" && a.Has("response"):
			return a.Errorf("response", "an action has a result, not a response")
		case c.Service != "" && (a.Has("result") || a.Has("feedback")):
			return a.Errorf("result", "a service has a response, and no result or feedback")
		case c.Service != "" && (a.Outcome == Aborted || a.Outcome == Rejected), a.Outcome == Canceled:
			return a.Errorf("outcome", "this server cannot answer with the outcome %s", a.Outcome)
		}
	}
	return c.Require("type")
}

// reply is an Answer with its messages made.
type reply struct {
	Answer
	message, feedback dynamic.Value
}

// replies returns what gives the next reply. The message is the response or the result.
func (c *Script) replies(message, feedback *dynamic.Message) (next func() *reply, err error) {
	list := make([]reply, max(len(c.Answers), 1))
	for i := range list {
		r := &list[i]
		if i < len(c.Answers) {
			r.Answer = c.Answers[i]
		}
		if r.message, err = parseAnswer(message, cmp.Or(r.Response, r.Result), r.Outcome != Aborted); err != nil {
			return nil, r.Errorf("", "%s: %w", c.name(), err)
		}
		if feedback == nil {
			continue
		}
		if r.feedback, err = parseAnswer(feedback, r.Feedback, false); err != nil {
			return nil, r.Errorf("feedback", "%s: %w", c.name(), err)
		}
	}
	return func() *reply {
		r := &list[0]
		list = list[min(1, len(list)-1):]
		return r
	}, nil
}

// parseAnswer sets a field named success that the text leaves out, as a server that is well would.
func parseAnswer(kind *dynamic.Message, text MessageText, success bool) (dynamic.Value, error) {
	message := kind.New()
	whole, _ := kind.Field("") // every message has it
	if err := whole.Set(&message, string(text)); err != nil {
		return message, err
	}
	var given Fields
	_ = yaml.Unmarshal([]byte(text), &given) // it has just been read as a message
	if field, err := kind.Field("success"); err == nil && field.Kind() == dynamic.KindBool && given["success"] == nil && success {
		return message, field.SetNumber(&message, 1)
	}
	return message, nil
}

func (s *Sim) addScripts() error {
	for i := range s.config.Scripts {
		c, add := &s.config.Scripts[i], s.addScriptedService
		if c.Action != "" {
			add = s.addScriptedAction
		}
		if _, err := s.node.Resolve(c.name(), ros.AnyName); err != nil {
			return c.Errorf("", "%w", err)
		}
		if slices.Contains(s.Servers(), c.name()) {
			return c.Errorf("", "there are two servers named %s", c.name())
		}
		if err := add(c, dynamic.FromEnvironment(s.node.Distro)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sim) addScriptedService(c *Script, types *dynamic.Resolver) error {
	kind, err := types.Service(c.Type)
	if err != nil {
		return c.Errorf("type", "%w", err)
	}
	next, err := c.replies(kind.Response, nil)
	if err != nil {
		return err
	}
	v := &server{name: c.name(), requestType: kind.Request}
	v.open = func() (ros.Closer, error) {
		return ros.Serve(v.node, kind.Type, v.name, func(request *dynamic.Value, send func(*dynamic.Value)) {
			v.receive(request, func(call *Call) {
				r := next()
				if v.failing {
					r = &reply{}
				}
				if r.Outcome == Running {
					v.delayed = append(v.delayed, call)
					return
				}
				v.after(r.Seconds.Duration(), call, func() {
					outcome := Succeeded
					if v.failing || FieldsOf(kind.Response, &r.message)["success"] == false {
						outcome = Aborted
					}
					s.end(call, outcome, ByServer)
					send(&r.message)
				})
			})
		})
	}
	s.addServer(v)
	return nil
}

func (s *Sim) addScriptedAction(c *Script, types *dynamic.Resolver) error {
	kind, err := types.Action(c.Type)
	if err != nil {
		return c.Errorf("type", "%w", err)
	}
	next, err := c.replies(kind.Result, kind.Feedback)
	if err != nil {
		return err
	}
	accepted := map[*dynamic.Value]*reply{}
	vet := func(goal *dynamic.Value) error {
		r := next()
		if r.Outcome == Rejected {
			return errors.New("the script rejects this goal")
		}
		accepted[goal] = r
		return nil
	}
	begin := func(goal *dynamic.Value) cycle[dynamic.Value, dynamic.Value] {
		r := accepted[goal]
		delete(accepted, goal)
		return func(elapsed time.Duration, result, feedback *dynamic.Value) error {
			if *feedback = r.feedback; r.Outcome == Running || elapsed < r.Seconds.Duration() {
				return errBusy
			}
			if *result = r.message; r.Outcome != Aborted {
				return nil
			}
			code, _ := FieldsOf(kind.Result, result)["error_code"].(float64)
			return failure{uint16(code), "the script aborts this goal"}
		}
	}
	addVettingAction(s, c.name(), kind.Type, habits{moves: c.Moves, rejects: true, goalType: kind.Goal}, vet, begin)
	return nil
}
