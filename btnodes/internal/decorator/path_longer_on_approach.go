package decorator

import (
	"btnav/bt"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("PathLongerOnApproach", "Runs its child when, near the goal, a new path is much longer than the last. Otherwise it succeeds. "+
		"Unlike Nav2's, it halts a running child that it leaves behind.",
		func() *pathLongerOnApproach { return &pathLongerOnApproach{} })
}

type pathLongerOnApproach struct {
	Path      bt.In[*msgs.Path] `port:"path" help:"The path to watch"`
	Proximity bt.In[float64]    `port:"prox_len" default:"3.0" help:"The length, in metres, below which a path is near its goal"`
	Factor    bt.In[float64]    `port:"length_factor" default:"2.0" help:"How many times longer the new path must be"`

	old *msgs.Path
}

func (p *pathLongerOnApproach) Tick(n *bt.Node) bt.Status {
	path, status := p.Path.Or(nil), bt.Success
	if p.detour(paths.Poses(p.old), paths.Poses(path)) {
		n.SetRunning()
		if status = n.Child(0).Tick(); !status.Done() {
			return status
		}
	}
	n.ResetChildren()
	p.old = path
	return status
}

func (p *pathLongerOnApproach) detour(old, now []msgs.PoseStamped) bool {
	if len(old) == 0 || len(now) == 0 || len(old) == len(now) || old[len(old)-1].Pose != now[len(now)-1].Pose {
		return false
	}
	length := paths.Length(old)
	return length < p.Proximity.Or(3) && paths.Length(now) > p.Factor.Or(2)*length
}

func (p *pathLongerOnApproach) Restart(*bt.Node) { p.old = nil }
