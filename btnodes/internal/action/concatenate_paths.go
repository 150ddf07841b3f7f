package action

import (
	"cmp"
	"errors"
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/msgs"
)

func init() {
	add("ConcatenatePaths", "Joins two paths. Fails only if both are empty.", func() *concatenatePaths { return &concatenatePaths{} })
}

type concatenatePaths struct {
	derived[*msgs.Path]
	First  bt.In[*msgs.Path]  `port:"input_path1" help:"The first part"`
	Second bt.In[*msgs.Path]  `port:"input_path2" help:"The second part"`
	Output bt.Out[*msgs.Path] `port:"output_path" help:"The whole"`
}

func (c *concatenatePaths) Tick(n *bt.Node) bt.Status {
	return c.tick(n, &c.Output, c.derive, part.UpdatePath)
}

func (c *concatenatePaths) derive() (*msgs.Path, error) {
	first, second := cmp.Or(c.First.Or(nil), noPath), cmp.Or(c.Second.Or(nil), noPath)
	if len(first.Poses)+len(second.Poses) == 0 {
		return nil, errors.New("both paths are empty")
	}
	return &msgs.Path{Header: cmp.Or(first.Header, second.Header), Poses: slices.Concat(first.Poses, second.Poses)}, nil
}
