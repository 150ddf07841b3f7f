package bt

import (
	"fmt"

	"btnav/bt/internal/script"
)

func registerEntryNodes(reg *Registry) {
	Register(reg, Spec{ID: "SetBlackboard", Help: "Writes a value to an entry.", Ports: []PortModel{
		{Name: "value", Help: "Text, or the {key} to copy"},
		{Name: "output_key", Direction: Output, Required: true, Help: "The key to write, without braces"},
	}}, func() *setBlackboard { return &setBlackboard{} })
	Register(reg, Spec{ID: "UnsetBlackboard", Role: Role{Flow: FlowSucceeding}, Help: "Empties an entry of this tree's own blackboard."},
		func() *unsetBlackboard { return &unsetBlackboard{} })

	entry := []PortModel{{Name: "entry", Required: true, Help: "The key to watch, with or without braces"}}
	Register(reg, Spec{ID: "WasEntryUpdated", Role: Role{Flow: FlowEdge}, Ports: entry, Help: "Succeeds if an entry was written since its last tick."},
		func() *wasUpdated { return &wasUpdated{} })
	Register(reg, Spec{ID: "SkipUnlessUpdated", Kind: Decorator, Ports: entry, Help: "Starts its child if an entry was written since the last time; else it is skipped."},
		func() *whenUpdated { return &whenUpdated{otherwise: Skipped} })
	Register(reg, Spec{ID: "WaitValueUpdate", Kind: Decorator, Ports: entry, Help: "Waits for an entry to be written, then runs its child."},
		func() *whenUpdated { return &whenUpdated{otherwise: Running} })

	registerCheck(reg, "Int", equal[int64])
	registerCheck(reg, "Double", script.Near)
	registerCheck(reg, "String", equal[string])
	registerCheck(reg, "Bool", equal[bool])
}

// bareKey makes a port's literal mean a key.
func bareKey(n *Node, p *Port) {
	if p.Entry == nil {
		p.Key, p.Entry, p.Literal = p.Literal, n.board.Entry(p.Literal), ""
	}
}

type setBlackboard struct {
	value  *Port
	target *Entry
	name   In[string] // in format 4, output_key="{k}" writes the entry whose name is in k
}

func (s *setBlackboard) Init(n *Node) error {
	s.value = n.Port("value")
	key := n.Port("output_key")
	if key.Entry != nil && n.format == 4 {
		return Bind(n, key.Name, &s.name)
	}
	bareKey(n, key)
	s.target = key.Entry
	return nil
}

func (s *setBlackboard) Tick(n *Node) Status {
	target := s.target
	if target == nil {
		name, ok := s.name.Get()
		if !ok {
			return n.Abort(fmt.Errorf("output_key: {%[1]s} holds no name; to write %[1]s itself, drop the braces", s.name.Key()))
		}
		target = n.board.Entry(name)
	}
	var err error
	switch source := s.value.Entry; {
	case source == nil:
		err = target.SetText(s.value.Literal)
	case !source.set:
		return Failure
	default:
		err = target.copyFrom(source)
	}
	if err != nil {
		return n.Abort(err)
	}
	return Success
}

type unsetBlackboard struct {
	Key   In[string] `port:"key" required:"true" help:"The key to empty, without braces"`
	name  string
	entry *Entry
}

func (u *unsetBlackboard) Tick(n *Node) Status {
	if name := need(n, &u.Key); u.entry == nil || name != u.name {
		u.name, u.entry = name, n.board.Entry(name)
	}
	if u.entry.board == n.board {
		u.entry.Unset()
	}
	return Success
}

// watcher notices writes to the entry that a node's entry port names.
type watcher struct {
	entry *Entry
	seen  uint64
}

func (w *watcher) Init(n *Node) error {
	port := n.Port("entry")
	bareKey(n, port)
	w.entry = port.Entry
	return nil
}

func (w *watcher) updated() bool {
	changed := w.entry.version != w.seen
	w.seen = w.entry.version
	return changed && w.entry.set
}

func (w *watcher) Restart(*Node) { w.seen = 0 }

type wasUpdated struct{ watcher }

func (w *wasUpdated) Tick(*Node) Status { return StatusOf(w.updated()) }

type whenUpdated struct {
	watcher
	otherwise    Status
	childRunning bool
}

func (w *whenUpdated) Tick(n *Node) Status {
	if !w.childRunning && !w.updated() {
		return w.otherwise
	}
	result := n.children[0].Tick()
	w.childRunning = result == Running
	return result
}

func (w *whenUpdated) Halt(*Node) { w.childRunning = false }

func equal[T comparable](a, b T) bool { return a == b }

func registerCheck[T any](reg *Registry, suffix string, same func(a, b T) bool) {
	Register(reg, Spec{ID: "BlackboardCheck" + suffix, Kind: Decorator, Help: "Ticks its child while two values are equal."},
		func() *blackboardCheck[T] { return &blackboardCheck[T]{same: same} })
}

type blackboardCheck[T any] struct {
	A        In[T]      `port:"value_A" help:"One value"`
	B        In[T]      `port:"value_B" help:"The other value"`
	Mismatch In[Status] `port:"return_on_mismatch" default:"FAILURE" help:"The result while they differ"`
	same     func(a, b T) bool
}

func (c *blackboardCheck[T]) Tick(n *Node) Status {
	n.SetRunning()
	a, hasA := c.A.Get()
	b, hasB := c.B.Get()
	if hasA && hasB && c.same(a, b) {
		return tickChild(n)
	}
	n.ResetChildren()
	return c.Mismatch.Or(Failure)
}
