package decorator

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	addAs(passing, "SplitAtLoops", "Hands its child, a FollowPath, a path in legs if the path passes its own end on the way. "+
		"A controller finishes as soon as the robot is at a path's end, so it would not drive a round trip.",
		func() *splitAtLoops { return &splitAtLoops{} })
}

type splitAtLoops struct {
	kit.Base
	Input     bt.In[*msgs.Path]  `port:"input_path" help:"The whole path"`
	Clearance bt.In[float64]     `port:"distance" default:"0.5" help:"Metres that count as passing the end; raised to more than the goal checker's tolerance"`
	Output    bt.Out[*msgs.Path] `port:"output_path" help:"The leg to follow now"`

	path     *msgs.Path
	from, to int
	leg      paths.Stretch
	// partial says that the child's present run was given a leg that is not the last. Its success
	// may be that leg's, even if the rest has been handed over since.
	partial bool
}

func (s *splitAtLoops) Tick(n *bt.Node) bt.Status {
	if path := s.Input.Or(nil); path != s.path || n.Fresh() {
		s.path = path
		s.cut(0)
	}
	last := s.to == len(paths.Poses(s.path))
	s.partial = !last || s.partial && n.Child(0).Status() == bt.Running
	part.UpdatePath(&s.Output, s.leg.Of(s.path, s.from, s.to))
	n.SetRunning()
	status := n.Child(0).Tick()
	if status != bt.Success || !s.partial {
		return status
	}
	if !last {
		s.cut(s.to - 1)
	}
	n.Wake()
	return bt.Running
}

// cut picks the leg that starts at a pose: all the rest, or as far as it leads away from there.
func (s *splitAtLoops) cut(from int) {
	poses, clearance := paths.Poses(s.path), max(s.Clearance.Or(0.5), s.Env.Servers.Arrival.XY+0.25)
	s.from, s.to = from, len(poses)
	if !passesItsEnd(poses[from:], clearance) {
		return
	}
	farthest := 0.0
	for i := from + 1; i < len(poses); i++ {
		if gap := paths.Gap(&poses[from], &poses[i]); gap > farthest {
			farthest, s.to = gap, i+1
		} else if farthest > clearance && gap < farthest-clearance/2 {
			return
		}
	}
}

func passesItsEnd(poses []msgs.PoseStamped, clearance float64) bool {
	last := len(poses) - 1
	for i := paths.Beyond(poses, last, -1, 2*clearance); i >= 0; i-- {
		if paths.Gap(&poses[i], &poses[last]) <= clearance {
			return true
		}
	}
	return false
}

func (s *splitAtLoops) Restart(*bt.Node) { s.path, s.leg = nil, paths.Stretch{} }
