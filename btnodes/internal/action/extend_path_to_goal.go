package action

import (
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	add("ExtendPathToGoal", "Adds the goal to a path that ends just beside it. Some planners end on a cell's centre, "+
		"and the controller's goal checker measures from the path's end.", func() *extendPathToGoal { return &extendPathToGoal{} })
}

// samePlace is the gap below which a path already ends at its goal.
const samePlace = 0.001

type extendPathToGoal struct {
	derived[*msgs.Path]
	Input  bt.In[*msgs.Path]       `port:"input_path" help:"The path"`
	Goal   bt.In[msgs.PoseStamped] `port:"goal" default:"{goal}" help:"Where it should end, in the path's frame"`
	MaxGap bt.In[float64]          `port:"max_gap" default:"0.1" help:"Metres; a path that ends further away is passed on as it is"`
	Output bt.Out[*msgs.Path]      `port:"output_path" help:"The result"`
}

func (e *extendPathToGoal) Tick(n *bt.Node) bt.Status {
	return e.tick(n, &e.Output, e.derive, part.UpdatePath)
}

func (e *extendPathToGoal) derive() (*msgs.Path, error) {
	var r kit.Reader
	path, goal := kit.Path(&r, &e.Input), kit.Read(&r, &e.Goal)
	if r.Err != nil {
		return nil, r.Err
	}
	end := path.Poses[len(path.Poses)-1]
	gap := paths.Gap(&end, &goal)
	if goal.Header.FrameID == path.Header.FrameID && gap > samePlace && gap <= e.MaxGap.Or(0) {
		// The heading stays the planner's choice.
		end.Pose.Position.X, end.Pose.Position.Y = goal.Pose.Position.X, goal.Pose.Position.Y
		path.Poses = append(slices.Clip(path.Poses), end)
	}
	return &path, nil
}
