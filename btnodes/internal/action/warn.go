package action

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowSucceeding}, "Warn", "Logs a warning, unless it has done so lately, and succeeds.", func() *warn { return &warn{} })
}

type warn struct {
	kit.Base
	Message bt.In[string]  `port:"message" required:"true" help:"The text"`
	Detail  bt.In[string]  `port:"detail" help:"More text, such as a key's"`
	Quiet   bt.In[float64] `port:"quiet_seconds" default:"600" help:"How long it then says nothing, across goals"`

	quietUntil time.Duration
}

func (w *warn) Tick(n *bt.Node) bt.Status {
	if n.Now() >= w.quietUntil {
		text := w.Message.Or("")
		if detail := w.Detail.Or(""); detail != "" {
			text += ": " + detail
		}
		w.Env.Node.Log.Warn(text)
		w.quietUntil = n.Now() + kit.Seconds(w.Quiet.Or(0))
	}
	return bt.Success
}
