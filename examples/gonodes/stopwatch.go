package main

import (
	"time"

	"btnav/bt"
)

// stopwatch is a decorator. It needs no Halt: the engine halts the child, and the next run starts afresh.
type stopwatch struct {
	Seconds bt.Out[float64] `port:"seconds" help:"How long the child's last whole run took"`

	started time.Duration
}

func newStopwatch() *stopwatch { return &stopwatch{} }

func (s *stopwatch) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		s.started = n.Now()
	}
	n.SetRunning()
	status := n.Child(0).Tick()
	if status.Done() {
		s.Seconds.Set((n.Now() - s.started).Seconds())
		n.ResetChildren()
	}
	return status
}
