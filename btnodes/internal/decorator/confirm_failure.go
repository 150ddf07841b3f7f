package decorator

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	addAs(passing, "ConfirmFailure", "Holds its child's failure back, as RUNNING, until a newer transform shows that localization "+
		"is alive. Servers notice a loss before the transform counts as stale; a reactive parent can then take over. "+
		"After a long loss it starts its child only once the servers can look the robot up again.",
		func() *confirmFailure { return &confirmFailure{} })
}

type confirmFailure struct {
	kit.Base
	holding  bool
	failedAt time.Duration
}

func (c *confirmFailure) Tick(n *bt.Node) bt.Status {
	n.SetRunning()
	localization := c.Env.Localization
	if !c.holding {
		if localization.Settling() && n.Child(0).Status() != bt.Running {
			return bt.Running
		}
		if status := n.Child(0).Tick(); status != bt.Failure {
			return status
		}
		c.holding, c.failedAt = true, localization.Now()
	}
	if localization.Unconfirmed(c.failedAt) {
		return bt.Running
	}
	c.holding = false
	return bt.Failure
}

func (c *confirmFailure) Halt(*bt.Node)    { c.holding = false }
func (c *confirmFailure) Restart(*bt.Node) { c.holding = false }
