package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("IsPathCurrent", "Succeeds if there is a path, and it was not planned for a goal that has been replaced.", func() *isPathCurrent { return &isPathCurrent{} })
}

type isPathCurrent struct {
	kit.Base
	Path bt.In[*msgs.Path] `port:"path" default:"{path}" help:"The path"`
}

func (c *isPathCurrent) Tick(n *bt.Node) bt.Status {
	return bt.StatusOf(len(paths.Poses(c.Path.Or(nil))) > 0 && c.Env.Serves(n.Origin()))
}
