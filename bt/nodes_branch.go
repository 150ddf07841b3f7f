package bt

import (
	"errors"
	"fmt"
	"strconv"

	"btnav/bt/internal/script"
)

func registerBranches(reg *Registry) {
	Register(reg, Spec{
		ID: "IfThenElse", Kind: Control, Role: Role{Flow: FlowChoice}, MinChildren: 2, MaxChildren: 3,
		Help: "Runs its second child if the first succeeds, and its third if that fails.",
	}, func() *ifThenElse { return &ifThenElse{} })
	Register(reg, Spec{
		ID: "WhileDoElse", Kind: Control, Role: Role{Flow: FlowChoice, Purpose: Reacts}, MinChildren: 2, MaxChildren: 3,
		Help: "An IfThenElse that ticks its first child on every tick, and changes branch with it.",
	}, func() whileDoElse { return whileDoElse{} })
	for cases := 2; cases <= 6; cases++ {
		spec := Spec{
			ID: "Switch" + strconv.Itoa(cases), Kind: Control, Role: Role{Flow: FlowChoice}, MinChildren: cases + 1, MaxChildren: cases + 1,
			Help: "Ticks the child of the first case that equals the variable, or else its last child.",
		}
		for i := 1; i <= cases; i++ {
			spec.Ports = append(spec.Ports, PortModel{Name: caseName(i), Type: "string", Help: fmt.Sprintf("The value that picks child %d", i)})
		}
		Register(reg, spec, func() *switchNode { return &switchNode{cases: make([]switchValue, cases)} })
	}
}

func caseName(i int) string { return "case_" + strconv.Itoa(i) }

var errSkippedTest = errors.New("its first child was skipped, so it cannot choose a branch")

type ifThenElse struct{ branch int }

func (c *ifThenElse) Tick(n *Node) Status {
	n.SetRunning()
	if c.branch == 0 {
		switch n.children[0].Tick() {
		case Running:
			return Running
		case Skipped:
			return n.Abort(errSkippedTest)
		case Success:
			c.branch = 1
		default:
			if len(n.children) == 2 {
				return Failure
			}
			c.branch = 2
		}
	}
	result := n.children[c.branch].Tick()
	if result != Running {
		n.ResetChildren()
		c.branch = 0
	}
	return result
}

func (c *ifThenElse) Halt(*Node) { c.branch = 0 }

func (c *ifThenElse) Restart(*Node) { c.branch = 0 }

type whileDoElse struct{}

func (whileDoElse) Init(n *Node) error {
	if n.format == 3 && len(n.children) != 3 {
		return errors.New("needs exactly 3 children in format 3")
	}
	return nil
}

func (whileDoElse) Tick(n *Node) Status {
	n.SetRunning()
	result := n.children[0].Tick()
	switch {
	case result == Running:
		return Running
	case result == Skipped:
		return n.Abort(errSkippedTest)
	case result == Success:
		resetAll(n.children[2:])
		result = n.children[1].Tick()
	case len(n.children) == 3:
		n.children[1].Reset()
		result = n.children[2].Tick()
	}
	if result != Running {
		n.ResetChildren()
	}
	return result
}

// switchValue is a switch's variable or one of its cases, with the number that it spells.
type switchValue struct {
	port   *In[string]
	text   string
	number script.Value
}

func (v *switchValue) read(n *Node) bool {
	text, ok := v.port.Get()
	if text != v.text && n.format == 4 {
		v.number = script.Guess(text)
		if value, isEnum := n.board.types.enums[text]; isEnum {
			v.number = script.Int(value)
		}
	}
	v.text = text
	return ok
}

func (v *switchValue) equals(other *switchValue) bool {
	return v.text == other.text || v.number.IsNumber() && other.number.IsNumber() && script.Near(v.number.Float(), other.number.Float())
}

type switchNode struct {
	Variable In[string] `port:"variable" help:"The value to compare with each case"`
	variable switchValue
	cases    []switchValue
	running  *Node
}

func (s *switchNode) Init(n *Node) error {
	s.variable.port = &s.Variable
	for i := range s.cases {
		s.cases[i].port = new(In[string])
		if err := Bind(n, caseName(i+1), s.cases[i].port); err != nil {
			return err
		}
	}
	return nil
}

func (s *switchNode) choose(n *Node) *Node {
	if s.variable.read(n) {
		for i := range s.cases {
			if c := &s.cases[i]; c.read(n) && c.equals(&s.variable) {
				return n.children[i]
			}
		}
	}
	return n.children[len(s.cases)]
}

func (s *switchNode) Tick(n *Node) Status {
	child := s.choose(n)
	if s.running != nil && s.running != child {
		s.running.Reset()
	}
	result := child.Tick()
	if s.running = nil; result == Running {
		s.running = child
	} else if result.Done() {
		n.ResetChildren()
	}
	return result
}
