package action

import (
	"math"
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("TruncatePath", "Cuts the end off a path, and turns the new last pose toward the old one. "+
		"Unlike Nav2's, it keeps the last heading if it cuts nothing.", func() *truncatePath { return &truncatePath{} })
}

type truncatePath struct {
	derived[*msgs.Path]
	Input    bt.In[*msgs.Path]  `port:"input_path" help:"The path"`
	Distance bt.In[float64]     `port:"distance" default:"1.0" help:"Metres, in a straight line, to stop short by"`
	Output   bt.Out[*msgs.Path] `port:"output_path" help:"The shorter path"`
}

func (t *truncatePath) Tick(n *bt.Node) bt.Status {
	return t.tick(n, &t.Output, t.derive, part.UpdatePath)
}

func (t *truncatePath) derive() (*msgs.Path, error) {
	path := t.Input.Or(nil)
	poses := paths.Poses(path)
	if len(poses) == 0 {
		return noPath, nil
	}
	end := poses[len(poses)-1]
	for len(poses) > 2 && paths.Gap(&poses[len(poses)-1], &end) < t.Distance.Or(1) {
		poses = poses[:len(poses)-1]
	}
	poses = slices.Clone(poses)
	last, target := &poses[len(poses)-1].Pose, end.Pose.Position
	if last.Position != target {
		last.Orientation = msgs.QuaternionFromYaw(math.Atan2(target.Y-last.Position.Y, target.X-last.Position.X))
	}
	return &msgs.Path{Header: path.Header, Poses: poses}, nil
}
