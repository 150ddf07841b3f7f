package bt

import "time"

func registerTimers(reg *Registry) {
	Register(reg, Spec{ID: "Timeout", Kind: Decorator, Role: Role{Flow: FlowTimeout, Time: "msec", Unit: time.Millisecond}, Help: "Halts its child and fails if the child runs for too long."},
		func() *timeout { return &timeout{} })
	Register(reg, Spec{ID: "Delay", Kind: Decorator, Role: Role{Flow: FlowPassing, Time: "delay_msec", Unit: time.Millisecond}, Help: "Waits, then runs its child."}, func() *delay { return &delay{} })
	Register(reg, Spec{ID: "Sleep", Waits: true, Role: Role{Flow: FlowSucceeding, Time: "msec", Unit: time.Millisecond}, Help: "Waits, then succeeds."}, func() *sleep { return &sleep{} })
}

// timer measures the time that is passed to the ticks.
type timer struct {
	armed         bool
	began, length time.Duration
}

// expired starts the timer if it is not running.
func (t *timer) expired(n *Node, msec *In[uint32]) bool {
	if !t.armed {
		*t = timer{armed: true, began: n.Now(), length: time.Duration(need(n, msec)) * time.Millisecond}
	}
	t.began = min(t.began, n.Now()) // a clock that jumps back must not stretch the wait by the jump
	return n.Elapsed(t.began, t.length)
}

func (t *timer) Halt(*Node) { t.armed = false }

func (t *timer) Restart(*Node) { t.armed = false }

type timeout struct {
	Msec In[uint32] `port:"msec" required:"true" help:"The limit in milliseconds; 0 means none"`
	timer
}

func (t *timeout) Tick(n *Node) Status {
	if child := n.children[0]; t.expired(n, &t.Msec) && t.length > 0 && child.status == Running {
		t.armed = false
		child.Reset()
		return Failure
	}
	result := tickChild(n)
	t.armed = !result.Done()
	return result
}

type delay struct {
	Msec In[uint32] `port:"delay_msec" required:"true" help:"The wait in milliseconds"`
	timer
}

func (d *delay) Tick(n *Node) Status {
	if first := !d.armed; !d.expired(n, &d.Msec) {
		return Running
	} else if first {
		n.Wake()
		return Running
	}
	d.length = 0 // the wait is over for good, whatever the clock does next
	result := tickChild(n)
	d.armed = !result.Done()
	return result
}

type sleep struct {
	Msec In[uint32] `port:"msec" required:"true" help:"The wait in milliseconds"`
	timer
}

func (s *sleep) Tick(n *Node) Status { return TickStateful(n, s) }

func (s *sleep) Start(n *Node) Status {
	s.armed = false
	return s.Poll(n)
}

func (s *sleep) Poll(n *Node) Status {
	if s.expired(n, &s.Msec) {
		return Success
	}
	return Running
}
