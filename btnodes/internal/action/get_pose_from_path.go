package action

import (
	"cmp"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("GetPoseFromPath", "Outputs one pose of a path.", func() *getPoseFromPath { return &getPoseFromPath{} })
}

type getPoseFromPath struct {
	derived[msgs.PoseStamped]
	Path  bt.In[*msgs.Path]        `port:"path" help:"The path"`
	Index bt.In[int]               `port:"index" default:"0" help:"Which pose; -1 is the last"`
	Pose  bt.Out[msgs.PoseStamped] `port:"pose" help:"That pose"`
}

func (g *getPoseFromPath) Tick(n *bt.Node) bt.Status { return g.tick(n, &g.Pose, g.derive, kit.Update) }

func (g *getPoseFromPath) derive() (msgs.PoseStamped, error) {
	var r kit.Reader
	path, index := kit.Path(&r, &g.Path), kit.Read(&r, &g.Index)
	count := len(path.Poses)
	if r.Err != nil || index < -count || index >= count {
		return msgs.PoseStamped{}, cmp.Or(r.Err, fmt.Errorf("a path of %d poses has no pose %d", count, index))
	}
	pose := path.Poses[(index+count)%count]
	pose.Header.FrameID = cmp.Or(pose.Header.FrameID, path.Header.FrameID)
	return pose, nil
}
