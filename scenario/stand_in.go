package scenario

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"btnav/bt"
	"btnav/internal/yamlfile"
	"btnav/sim"
)

// StandIn is a script that takes the place of every leaf or decorator of one type.
type StandIn struct {
	yamlfile.Place
	Node string `yaml:"node"`
	// Returns has an answer for each start, and the last repeats. With none, a leaf succeeds
	// and a decorator runs its child.
	Returns []string    `yaml:"returns"`
	Seconds sim.Seconds `yaml:"seconds"`
	Outputs PortTexts   `yaml:"outputs"`
}

// PortTexts gives ports their values, as the XML would write them.
type PortTexts map[string]string

// UnmarshalYAML takes a flat mapping.
func (p *PortTexts) UnmarshalYAML(node *yaml.Node) error {
	if node.Decode((*map[string]string)(p)) != nil {
		return errors.New("must be a mapping of ports to texts")
	}
	return nil
}

var answers = map[string]bt.Status{"success": bt.Success, "failure": bt.Failure, "running": bt.Running, "child": childsAnswer}

// childsAnswer has a decorator tick its child, and pass its status on.
const childsAnswer = bt.Idle

// Check vets what was read from YAML.
func (s *StandIn) Check() error {
	for i, answer := range s.Returns {
		s.Returns[i] = strings.ToLower(answer)
		if err := yamlfile.OneOf("status", s.Returns[i], slices.Sorted(maps.Keys(answers))...); err != nil {
			return s.Errorf("returns", "%w", err)
		}
	}
	if s.Node == "" {
		return s.Errorf("node", "a stand-in needs the type of a node")
	}
	return nil
}

// checkStandIns refuses a control node before any tree is loaded, since it may be in none that runs.
func checkStandIns(registry *bt.Registry, standIns []StandIn) error {
	for _, s := range standIns {
		if model, known := registry.Model(s.Node); known && model.Kind == bt.Control {
			return s.notReplaceable()
		}
	}
	return nil
}

func (s *StandIn) notReplaceable() error {
	return s.Errorf("node", "%s is not a leaf or a decorator, so nothing can stand in for it", s.Node)
}

// replacer gives the behavior of each node that has a stand-in. Of two for one type, the later counts.
func replacer(standIns []StandIn) func(id, name string) bt.Behavior {
	starts := make([]int, len(standIns))
	return func(id, _ string) bt.Behavior {
		for i := range slices.Backward(standIns) {
			if standIns[i].Node == id {
				return &scriptedNode{script: &standIns[i], starts: &starts[i]}
			}
		}
		return nil
	}
}

// scriptedNode is one node that follows a StandIn.
type scriptedNode struct {
	script  *StandIn
	starts  *int // of all the script's nodes
	answer  bt.Status
	due     time.Duration
	written bool
}

func (u *scriptedNode) Init(n *bt.Node) error {
	switch children := len(n.Children()); {
	case children > 1:
		return u.script.notReplaceable()
	case children == 0 && slices.Contains(u.script.Returns, "child"):
		return u.script.Errorf("returns", "%s has no child to run", u.script.Node)
	}
	return nil
}

func (u *scriptedNode) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		u.start(n)
	}
	if n.Now() < u.due {
		return bt.Running
	}
	if u.answer == bt.Success || u.answer == childsAnswer {
		if err := u.writeOutputs(n); err != nil {
			return n.Abort(err)
		}
	}
	if u.answer != childsAnswer {
		return u.answer
	}
	n.SetRunning()
	status := n.Child(0).Tick()
	if status.Done() {
		n.ResetChildren()
	}
	return status
}

func (u *scriptedNode) start(n *bt.Node) {
	u.answer, u.due, u.written = bt.Success, n.Now()+u.script.Seconds.Duration(), false
	if returns := u.script.Returns; len(returns) > 0 {
		u.answer = answers[returns[min(*u.starts, len(returns)-1)]]
	} else if len(n.Children()) > 0 {
		u.answer = childsAnswer
	}
	*u.starts++
}

func (u *scriptedNode) writeOutputs(n *bt.Node) error {
	for _, port := range n.Ports() {
		if text, given := u.script.Outputs[port.Name]; given && port.Entry != nil && !u.written {
			if err := port.Entry.SetText(text); err != nil {
				return u.script.Errorf("outputs", "%s: %w", port.Name, err)
			}
		}
	}
	u.written = true
	return nil
}
