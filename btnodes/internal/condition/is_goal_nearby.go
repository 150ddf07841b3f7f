package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("IsGoalNearby", "Succeeds if little of a path is left to drive.", func() *isGoalNearby { return &isGoalNearby{} })
}

type isGoalNearby struct {
	kit.Frames
	Path      bt.In[*msgs.Path] `port:"path" help:"The path"`
	Threshold bt.In[float64]    `port:"proximity_threshold" default:"1.0" help:"Metres along the path"`
	Window    bt.In[float64]    `port:"max_robot_pose_search_dist" default:"-1.0" help:"Metres to search beyond the robot's last place on the path; negative searches all"`

	cursor paths.Cursor
}

func (g *isGoalNearby) Tick(*bt.Node) bt.Status {
	path := g.Path.Or(nil)
	if len(paths.Poses(path)) == 0 {
		return bt.Failure
	}
	robot, ok := g.RobotPose(path.Header.FrameID)
	if !ok {
		return bt.Failure
	}
	return bt.StatusOf(paths.Length(path.Poses[g.cursor.Nearest(path, robot, g.Window.Or(-1), 0):]) < g.Threshold.Or(1))
}

func (g *isGoalNearby) Restart(*bt.Node) { g.cursor = paths.Cursor{} }
