package action

import (
	"cmp"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("TruncatePathLocal", "Keeps the stretch of a path around the robot.", func() *truncatePathLocal { return &truncatePathLocal{} })
}

type truncatePathLocal struct {
	kit.Frames
	Input      bt.In[*msgs.Path]       `port:"input_path" help:"The path"`
	Forward    bt.In[float64]          `port:"distance_forward" default:"8.0" help:"Metres to keep ahead; negative keeps all"`
	Backward   bt.In[float64]          `port:"distance_backward" default:"4.0" help:"Metres to keep behind"`
	RobotFrame bt.In[string]           `port:"robot_frame" help:"The name of robot_base_frame before Lyrical"`
	Wait       bt.In[float64]          `port:"transform_tolerance" help:"Accepted and unused: nothing waits for a transform"`
	Pose       bt.In[msgs.PoseStamped] `port:"pose" help:"A pose to use in place of the robot's"`
	TurnWeight bt.In[float64]          `port:"angular_distance_weight" default:"0.0" help:"Metres that a radian counts as, in finding the nearest pose"`
	Window     bt.In[float64]          `port:"max_robot_pose_search_dist" default:"-1.0" help:"Metres to search beyond the robot's last place on the path; negative searches all"`
	Output     bt.Out[*msgs.Path]      `port:"output_path" help:"The stretch"`

	cursor  paths.Cursor
	stretch paths.Stretch
}

func (t *truncatePathLocal) Tick(n *bt.Node) bt.Status {
	path := cmp.Or(t.Input.Or(nil), noPath)
	pose, ok := t.Pose.Get()
	if !ok && len(path.Poses) == 0 && path.Header.FrameID == "" {
		return bt.Failure // how Nav2's trees learn that there is no plan yet
	}
	if !ok {
		if pose, ok = t.Locate(path.Header.FrameID, t.RobotFrame.Or("")); !ok {
			return t.FailForPose(n)
		}
	}
	if len(path.Poses) > 0 {
		at, end := t.cursor.Nearest(path, pose.Pose, t.Window.Or(-1), t.TurnWeight.Or(0)), len(path.Poses)
		if forward := t.Forward.Or(8); forward >= 0 {
			end = paths.Beyond(path.Poses, at, 1, forward)
		}
		path = t.stretch.Of(path, paths.Beyond(path.Poses, at, -1, t.Backward.Or(4))+1, end)
	}
	part.UpdatePath(&t.Output, path)
	return bt.Success
}

func (t *truncatePathLocal) Explain() kit.Failure { return kit.Failure{Text: kit.ErrEmptyPath.Error()} }

func (t *truncatePathLocal) Restart(*bt.Node) { t.cursor, t.stretch = paths.Cursor{}, paths.Stretch{} }
