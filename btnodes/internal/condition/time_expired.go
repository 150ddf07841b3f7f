package condition

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowStopwatch}, "TimeExpired", "Succeeds when some time has passed.", func() *timeExpired { return &timeExpired{} })
}

type timeExpired struct {
	kit.Base
	Seconds bt.In[float64] `port:"seconds" default:"1.0" help:"The time"`
	Since   bt.In[string]  `port:"since" default:"reset" help:"What it counts from. reset: this node's first tick, and again from each success. latest_loss: the present loss of localization, or the goal's start if it was lost while parked. first_loss: the first loss since localization last held for 10 s"`

	since   string
	clock   func() (time.Duration, bool)
	started time.Duration
}

func (t *timeExpired) Init(*bt.Node) error {
	if t.since = t.Since.Or(""); t.since != "reset" && t.since != "latest_loss" && t.since != "first_loss" {
		return fmt.Errorf("port since is %q, not reset, latest_loss or first_loss", t.since)
	}
	return nil
}

func (t *timeExpired) Attach(env *kit.Env, _ *bt.Node) error {
	t.Env = env
	switch t.since {
	case "latest_loss":
		t.clock = env.Localization.HeldUpFor
	case "first_loss":
		t.clock = env.Localization.TroubledFor
	}
	return nil
}

func (t *timeExpired) Tick(n *bt.Node) bt.Status {
	limit := kit.Seconds(t.Seconds.Or(1))
	if t.clock != nil {
		elapsed, counting := t.clock()
		return bt.StatusOf(counting && elapsed >= limit)
	}
	expired := !n.Fresh() && n.Now()-t.started >= limit
	if expired || n.Fresh() {
		t.started = n.Now()
	}
	n.WakeIn(limit - (n.Now() - t.started))
	return bt.StatusOf(expired)
}

// RefineRole notes that a reset does not restart a time that counts from a loss of localization.
func (t *timeExpired) RefineRole(role bt.Role) bt.Role {
	switch t.since {
	case "first_loss":
		return bt.Role{Purpose: bt.TimesLoss, Time: "seconds", Unit: time.Second}
	case "latest_loss":
		return bt.Role{}
	}
	return role
}
