package condition

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("TimeExpired", "Succeeds when some time has passed.", func() *timeExpired { return &timeExpired{} })
}

type timeExpired struct {
	kit.Base
	Seconds bt.In[float64] `port:"seconds" default:"1.0" help:"The time"`
	Since   bt.In[string]  `port:"since" default:"reset" help:"What it counts from. reset: this node's first tick, and again from each success. latest_loss: the present loss of localization. first_loss: the first loss since localization last held for 10 s"`

	clock   func() (time.Duration, bool)
	started time.Duration
}

func (t *timeExpired) Init(*bt.Node) error {
	if since := t.Since.Or(""); since != "reset" && since != "latest_loss" && since != "first_loss" {
		return fmt.Errorf("port since is %q, not reset, latest_loss or first_loss", since)
	}
	return nil
}

func (t *timeExpired) Attach(env *kit.Env, _ *bt.Node) error {
	t.Env = env
	switch t.Since.Or("") {
	case "latest_loss":
		t.clock = env.Localization.LostFor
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
	return bt.StatusOf(expired)
}
