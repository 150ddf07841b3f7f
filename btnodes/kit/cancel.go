package kit

import (
	"cmp"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// Cancel is the leaf of a node that cancels everybody's goals on an action server. Nav2's blocks
// until the server replies, so this one waits without halting a running sibling.
type Cancel struct {
	target

	busy, called, answered bool
	since                  time.Duration
	call                   ros.CallID
}

// NewCancel returns the node for an action and its default name.
func NewCancel[G, R, F any](kind msgs.Action[G, R, F], server string) *Cancel {
	return &Cancel{target: target{typeName: kind.Name, distros: kind.Distros, traits: Traits{Server: server}}}
}

// Tick implements bt.Behavior.
func (c *Cancel) Tick(n *bt.Node) bt.Status {
	if !c.busy {
		if err := c.connect(); err != nil {
			return c.Fail(n, err)
		}
		c.busy, c.since = true, c.Env.steady()
		c.Env.core.Supervisor.SetCancelled(c.client.Name(), true)
	}
	err := c.advance()
	if err == nil && !c.answered {
		return n.Pending()
	}
	c.forget()
	if err != nil {
		return c.Report(Failure{Node: n, Server: c.client.Name(), Text: err.Error()})
	}
	return bt.Success
}

func (c *Cancel) advance() (err error) {
	if !c.called && c.client.Ready() == nil {
		c.called, c.since = true, c.Env.steady()
		c.call, err = c.client.CancelAll(func() {
			c.answered = true
			c.Env.Wake()
		})
		return err
	}
	if c.answered || c.Env.steady()-c.since < c.timeout() {
		return nil
	}
	return fmt.Errorf("%w (waited %v)", cmp.Or(c.client.Ready(), ros.ErrTimeout), c.timeout())
}

// Halt sends our own goals out again. The tree no longer wants them cancelled, and their nodes would
// otherwise report a success for work that was not done.
func (c *Cancel) Halt(*bt.Node) {
	if !c.busy {
		return
	}
	c.Env.core.Supervisor.SetCancelled(c.client.Name(), false)
	c.forget()
}

func (c *Cancel) forget() {
	c.client.ForgetCancelAll(c.call)
	c.busy, c.called, c.answered = false, false, false
}
