package condition

import (
	"cmp"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("ArePosesNear", "Succeeds if two poses are near each other in X and Y.", func() *arePosesNear { return &arePosesNear{} })
}

type arePosesNear struct {
	kit.Base
	Reference   bt.In[msgs.PoseStamped] `port:"ref_pose" help:"One pose"`
	Target      bt.In[msgs.PoseStamped] `port:"target_pose" help:"The other"`
	GlobalFrame bt.In[string]           `port:"global_frame" help:"Where to compare poses of different frames; default: the parameter"`
	Tolerance   bt.In[float64]          `port:"tolerance" default:"0.5" help:"Metres"`

	links [2]kit.Link
}

func (a *arePosesNear) Tick(n *bt.Node) bt.Status {
	var r kit.Reader
	poses := [2]msgs.PoseStamped{kit.Read(&r, &a.Reference), kit.Read(&r, &a.Target)}
	if r.Err != nil {
		return a.Fail(n, r.Err)
	}
	if poses[0].Header.FrameID != poses[1].Header.FrameID {
		global := cmp.Or(a.GlobalFrame.Or(""), a.Env.GlobalFrame)
		for i := range poses {
			chain := a.links[i].Chain(a.Env, global, cmp.Or(poses[i].Header.FrameID, global))
			transform, _, ok := chain.Latest()
			if !ok || a.Env.Localization.Stale(chain) {
				return a.Fail(n, fmt.Errorf("there is no fresh transform %s -> %s", global, poses[i].Header.FrameID))
			}
			poses[i].Pose = transform.Apply(poses[i].Pose)
		}
	}
	return bt.StatusOf(paths.Gap(&poses[0], &poses[1]) <= a.Tolerance.Or(0.5))
}
