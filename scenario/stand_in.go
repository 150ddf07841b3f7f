package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/yamlfile"
	"btnav/sim"
)

// StandIn is a script that takes the place of every leaf of one type.
type StandIn struct {
	yamlfile.Place
	Node string `yaml:"node"`
	// Returns has an answer for each start, and the last repeats. With none it succeeds.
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

var answers = map[string]bt.Status{"success": bt.Success, "failure": bt.Failure, "running": bt.Running}

// Check vets what was read from YAML.
func (s *StandIn) Check() error {
	for i, answer := range s.Returns {
		s.Returns[i] = strings.ToLower(answer)
		if err := yamlfile.OneOf("status", s.Returns[i], slices.Sorted(maps.Keys(answers))...); err != nil {
			return s.Errorf("returns", "%w", err)
		}
	}
	return s.Require("node")
}

// withStandIns leaves the given registry as it is.
func withStandIns(registry *bt.Registry, standIns []StandIn) (*bt.Registry, error) {
	if len(standIns) == 0 {
		return registry, nil
	}
	if registry == nil {
		registry = btnodes.NewRegistry()
	}
	registry = registry.Clone()
	for i := range standIns {
		if err := standIns[i].register(registry); err != nil {
			return nil, standIns[i].Errorf("node", "%w", err)
		}
	}
	return registry, nil
}

func (s *StandIn) register(registry *bt.Registry) (err error) {
	if model, known := registry.Model(s.Node); known && model.MaxChildren != 0 {
		return fmt.Errorf("%s is not a leaf, so nothing can stand in for it", s.Node)
	}
	spec := bt.Spec{ID: s.Node, Kind: bt.Action, Help: "A scenario's stand-in", AnyPort: true}
	for _, port := range slices.Sorted(maps.Keys(s.Outputs)) {
		spec.Ports = append(spec.Ports, bt.PortModel{Name: port, Direction: bt.Output})
	}
	// Register panics at a name that no node or port may have, and these come from a file.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	starts := 0
	bt.Register(registry, spec, func() *understudy { return &understudy{script: s, starts: &starts} })
	return nil
}

// understudy is one node that follows a StandIn.
type understudy struct {
	script *StandIn
	starts *int // of all the script's nodes
	answer bt.Status
	due    time.Duration
}

func (u *understudy) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		u.answer, u.due = bt.Success, n.Now()+u.script.Seconds.Duration()
		if returns := u.script.Returns; len(returns) > 0 {
			u.answer = answers[returns[min(*u.starts, len(returns)-1)]]
		}
		*u.starts++
	}
	if n.Now() < u.due {
		return bt.Running
	}
	for _, port := range n.Ports() {
		if text, given := u.script.Outputs[port.Name]; given && port.Entry != nil && u.answer == bt.Success {
			if err := port.Entry.SetText(text); err != nil {
				return n.Abort(u.script.Errorf("outputs", "%s: %w", port.Name, err))
			}
		}
	}
	return u.answer
}
