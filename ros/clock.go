package ros

import (
	"time"

	"btnav/msgs"
)

// simClock follows /clock.
type simClock struct {
	subscription *Subscription
	now          msgs.Time
	// offset turns a reading of the clock in use into Elapsed.
	offset time.Duration
}

func (c *simClock) refresh() {
	if c.subscription != nil {
		c.subscription.Drain()
	}
}

// set moves the clock. Its first message and a jump backward are not time passing.
func (c *simClock) set(message *msgs.Clock) {
	if c.now == 0 || message.Clock < c.now {
		c.offset -= message.Clock.Sub(c.now)
	}
	c.now = message.Clock
}

// OnSimTime reports whether Now and Elapsed follow /clock.
func (n *Node) OnSimTime() bool { return n.simClock.subscription != nil }

// UseSimTime makes Now and Elapsed follow /clock, or stop following it. Timers stay on Steady.
func (n *Node) UseSimTime(use bool) error {
	if use == n.OnSimTime() {
		return nil
	}
	elapsed := n.Elapsed()
	if !use {
		n.simClock.subscription.Close()
		n.simClock = simClock{offset: elapsed - n.Steady()}
		return nil
	}
	subscription, err := Subscribe(n, msgs.ClockMsg, "/clock", QoS{Depth: 1, BestEffort: true}, Stream, n.simClock.set)
	if err == nil {
		n.simClock = simClock{subscription: subscription, offset: elapsed}
	}
	return err
}

// Steady is the time since the node started. It never jumps or pauses.
func (n *Node) Steady() time.Duration { return n.transport.Now().Sub(n.started) }

// SystemTime is the machine's time, whatever use_sim_time says.
func (n *Node) SystemTime() msgs.Time { return msgs.Time(n.transport.Now().UnixNano()) }

// Now is ROS time, for stamps.
func (n *Node) Now() msgs.Time {
	if n.simClock.subscription != nil {
		return n.simClock.now
	}
	return n.SystemTime()
}

// Elapsed is how much ROS time has passed, for measuring durations: it keeps pace with a
// simulation and pauses with it, but never goes back and ignores steps of the system clock.
func (n *Node) Elapsed() time.Duration {
	if n.simClock.subscription != nil {
		return time.Duration(n.simClock.now) + n.simClock.offset
	}
	return n.Steady() + n.simClock.offset
}
