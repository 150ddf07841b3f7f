package bt

func registerSequences(reg *Registry) {
	for _, s := range []struct {
		id, help string
		sequence
	}{
		{"Sequence", "Ticks its children in turn until one fails.", sequence{onward: Success}},
		{"Fallback", "Ticks its children in turn until one succeeds.", sequence{onward: Failure}},
		{"AsyncSequence", "A Sequence that yields after each child.", sequence{onward: Success, yields: true}},
		{"AsyncFallback", "A Fallback that yields after each child.", sequence{onward: Failure, yields: true}},
		{
			"SequenceWithMemory", "A Sequence that resumes at the child that failed or was halted.",
			sequence{onward: Success, yields: true, survivesFailure: true, survivesHalt: true},
		},
		{
			"SequenceStar", "A Sequence that resumes at the child that failed. A halt rewinds it.",
			sequence{onward: Success, survivesFailure: true},
		},
	} {
		role := Role{Flow: FlowSequence}
		if s.onward == Failure {
			role.Flow = FlowFallback
		}
		Register(reg, Spec{ID: s.id, Kind: Control, Role: role, Help: s.help}, func() *sequence { return new(s.sequence) })
	}
	Register(reg, Spec{ID: "ReactiveSequence", Kind: Control, Role: Role{Flow: FlowSequence, Purpose: Reacts}, Help: "A Sequence that starts at its first child on every tick."},
		func() *reactive { return &reactive{onward: Success} })
	Register(reg, Spec{ID: "ReactiveFallback", Kind: Control, Role: Role{Flow: FlowFallback, Purpose: Reacts}, Help: "A Fallback that starts at its first child on every tick."},
		func() *reactive { return &reactive{onward: Failure} })
	Register(reg, Spec{
		ID: "TryCatch", Kind: Control, MinChildren: 2,
		Help: "Runs all but its last child as a Sequence. If one fails, runs the last child and then fails.",
	}, func() *tryCatch { return &tryCatch{} })
}

// sequence is every control that works through its children and remembers how far it has got.
type sequence struct {
	onward          Status // the result that moves on to the next child
	yields          bool
	survivesFailure bool
	survivesHalt    bool
	next, skipped   int
}

func (s *sequence) Tick(n *Node) Status {
	if n.status != Running {
		s.skipped = 0
	}
	n.SetRunning()
	for s.next < len(n.children) {
		child := n.children[s.next]
		wasIdle := child.status == Idle
		switch result := child.Tick(); result {
		case Running:
			return Running
		case Skipped:
			s.next++
			s.skipped++
		case s.onward:
			if s.next++; s.yields && wasIdle && s.next < len(n.children) {
				n.Wake()
				return Running
			}
		default:
			if !s.survivesFailure {
				s.next = 0
			}
			resetAll(n.children[s.next:])
			return result
		}
	}
	allSkipped := s.skipped == len(n.children)
	n.ResetChildren()
	s.Restart(n)
	if allSkipped {
		return Skipped
	}
	return s.onward
}

func (s *sequence) Halt(n *Node) {
	if !s.survivesHalt {
		s.Restart(n)
	}
}

func (s *sequence) Restart(*Node) { s.next, s.skipped = 0, 0 }

func (s *sequence) Rewind(child int) { s.next = min(s.next, child) }

// reactive re-ticks every child before the running one.
type reactive struct{ onward Status }

func (r *reactive) Tick(n *Node) Status {
	n.SetRunning()
	outcome := Skipped
	for i, child := range n.children {
		mark := n.tree.pendings
		switch result := child.Tick(); result {
		case r.onward:
			outcome = result
		case Skipped:
			child.Reset()
		case Running:
			if !child.onlyPending(mark) {
				resetAll(n.children[:i])
				resetAll(n.children[i+1:])
			}
			return Running
		default:
			n.ResetChildren()
			return result
		}
	}
	n.ResetChildren()
	return outcome
}

func (r *reactive) Rewind(int) {}

type tryCatch struct {
	CatchOnHalt   In[bool] `port:"catch_on_halt" default:"false" help:"Also tick the last child once when halted during the others"`
	next, skipped int
}

func (t *tryCatch) Tick(n *Node) Status {
	if n.status != Running {
		t.Restart(n)
	}
	n.SetRunning()
	catch := len(n.children) - 1
	for t.next < catch {
		switch n.children[t.next].Tick() {
		case Running:
			return Running
		case Failure:
			n.ResetChildren()
			t.next = catch
			continue
		case Skipped:
			t.skipped++
		}
		if t.next++; t.next == catch {
			if t.skipped == catch {
				return t.finish(n, Skipped)
			}
			return t.finish(n, Success)
		}
	}
	if n.children[catch].Tick() == Running {
		return Running
	}
	return t.finish(n, Failure)
}

func (t *tryCatch) finish(n *Node, result Status) Status {
	n.ResetChildren()
	t.Restart(n)
	return result
}

func (t *tryCatch) Halt(n *Node) {
	if catch := len(n.children) - 1; n.status == Running && t.next < catch && t.CatchOnHalt.Or(false) {
		resetAll(n.children[:catch])
		n.children[catch].Tick()
	}
	t.Restart(n)
}

func (t *tryCatch) Restart(*Node) { t.next, t.skipped = 0, 0 }
