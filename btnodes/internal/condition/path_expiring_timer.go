package condition

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowEdge}, "PathExpiringTimer", "Succeeds each time a path has gone unchanged for some time.", func() *pathExpiringTimer { return &pathExpiringTimer{} })
}

type pathExpiringTimer struct {
	Seconds bt.In[float64]    `port:"seconds" default:"1.0" help:"The time"`
	Path    bt.In[*msgs.Path] `port:"path" help:"The path to watch"`

	watching bool
	path     *msgs.Path
	since    time.Duration
}

func (p *pathExpiringTimer) Tick(n *bt.Node) bt.Status {
	path := p.Path.Or(nil)
	unchanged := p.watching && paths.SamePath(path, p.path)
	expired := unchanged && n.Now()-p.since >= kit.Seconds(p.Seconds.Or(1))
	if expired || !unchanged {
		p.since = n.Now()
	}
	p.watching, p.path = true, path
	n.WakeIn(kit.Seconds(p.Seconds.Or(1)) - (n.Now() - p.since))
	return bt.StatusOf(expired)
}

func (p *pathExpiringTimer) Restart(*bt.Node) { p.watching, p.path = false, nil }
