package main

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// signal is an action that takes time without blocking, and tidies up if it is halted.
type signal struct {
	Seconds bt.In[float64] `port:"seconds" default:"2" help:"How long"`
	On      bt.Out[bool]   `port:"on" help:"True meanwhile"`

	until time.Duration
}

func newSignal() *signal { return &signal{} }

func (s *signal) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		s.until = n.Now() + kit.Seconds(s.Seconds.Or(0))
	}
	on := n.Now() < s.until
	kit.Update(&s.On, on)
	if on {
		return bt.Running
	}
	return bt.Success
}

func (s *signal) Halt(*bt.Node) { s.On.Set(false) }
