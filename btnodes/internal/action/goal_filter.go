package action

import (
	"errors"
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/internal/paths"
	"btnav/msgs"
)

var errNoGoals = errors.New("the list of goals is empty")

// goalFilter is the ports of a node that drops goals from a list, and records what became of them.
type goalFilter struct {
	Input       bt.In[msgs.Goals]             `port:"input_goals" help:"The goals"`
	Output      bt.Out[msgs.Goals]            `port:"output_goals" help:"Those that remain"`
	InputMarks  bt.In[[]msgs.WaypointStatus]  `port:"input_waypoint_statuses" help:"What has become of each waypoint so far"`
	OutputMarks bt.Out[[]msgs.WaypointStatus] `port:"output_waypoint_statuses" help:"The same, with the dropped goals marked"`
}

// write marks the first pending waypoint at each dropped pose. A goal that is no waypoint of the
// mission, such as a node of a route, is dropped without a mark.
func (f *goalFilter) write(kept msgs.Goals, dropped []msgs.PoseStamped, mark uint8) {
	part.UpdateGoals(&f.Output, kept)
	statuses, ok := f.InputMarks.Get()
	if !ok {
		return
	}
	if len(dropped) > 0 {
		statuses = slices.Clone(statuses)
	}
	for _, pose := range dropped {
		if i := slices.IndexFunc(statuses, func(status msgs.WaypointStatus) bool {
			return status.WaypointStatus == msgs.WaypointPending && status.WaypointPose.Pose == pose.Pose
		}); i >= 0 {
			statuses[i].WaypointStatus = mark
		}
	}
	if old, ok := f.OutputMarks.Current(); !ok || !paths.SameList(old, statuses) {
		f.OutputMarks.Set(statuses)
	}
}
