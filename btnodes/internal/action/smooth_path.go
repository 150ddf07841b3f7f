package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("SmoothPath", "Smooths a path. Unlike Nav2's, it passes on as it is one that leads where the map grew in the last 3 s, since that can crash the smoother.", func() *smoothPath {
		return &smoothPath{Action: kit.NewAction(msgs.SmoothPathAction, kit.Traits{
			Server: "smooth_path", Pace: kit.Brief, Repeatable: true, TimeoutCode: msgs.SmoothPathTimeout, UnknownCode: msgs.SmoothPathUnknown,
		})}
	})
}

type smoothPath struct {
	kit.Action[msgs.SmoothPathGoal, msgs.SmoothPathResult, msgs.SmoothPathFeedback]
	Path        bt.In[*msgs.Path]  `port:"unsmoothed_path" help:"The path to smooth"`
	SmootherID  bt.In[string]      `port:"smoother_id" help:"The smoother plugin; may be empty if there is only one"`
	MaxDuration bt.In[float64]     `port:"max_smoothing_duration" default:"3.0" help:"Seconds the smoother may take"`
	Check       bt.In[bool]        `port:"check_for_collisions" default:"false" help:"Whether the smoother checks its result"`
	Smoothed    bt.Out[*msgs.Path] `port:"smoothed_path" help:"The result; left alone on failure"`
	Duration    bt.Out[float64]    `port:"smoothing_duration" help:"Seconds it took"`
	Completed   bt.Out[bool]       `port:"was_completed" help:"False if it ran out of time, or left the path as it was"`
}

// Tick spares Nav2's SimpleSmoother a path that its copy of the costmap may not cover yet. It would
// read out of bounds, and can crash.
func (s *smoothPath) Tick(n *bt.Node) bt.Status {
	if path := s.Path.Or(nil); n.Status() != bt.Running && path != nil && path.Header.FrameID == s.Env.GlobalFrame &&
		s.Env.Localization.NewlyMapped(path.Poses) {
		return s.Succeeded(&msgs.SmoothPathResult{Path: *path})
	}
	return s.Action.Tick(n)
}

func (s *smoothPath) Request(goal *msgs.SmoothPathGoal) error {
	goal.SmootherID, goal.CheckForCollisions = s.SmootherID.Or(""), s.Check.Or(false)
	var r kit.Reader
	goal.Path, goal.MaxSmoothingDuration = kit.Path(&r, &s.Path), kit.Seconds(kit.Number(&r, &s.MaxDuration))
	return r.Err
}

func (s *smoothPath) Succeeded(result *msgs.SmoothPathResult) bt.Status {
	s.Smoothed.Set(&result.Path)
	s.Duration.Set(result.SmoothingDuration.Seconds())
	s.Completed.Set(result.WasCompleted)
	return bt.Success
}
