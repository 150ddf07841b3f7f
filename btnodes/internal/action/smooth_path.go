package action

import (
	"errors"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("SmoothPath", "Smooths a path.", func() *smoothPath {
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
	Completed   bt.Out[bool]       `port:"was_completed" help:"False if it ran out of time"`
}

// errNewlyMapped spares Nav2's SimpleSmoother, which reads its copy of the costmap out of bounds and can crash.
var errNewlyMapped = errors.New("the map has just grown, and the smoother's costmap may not cover the path yet")

func (s *smoothPath) Request(goal *msgs.SmoothPathGoal) error {
	goal.SmootherID, goal.CheckForCollisions = s.SmootherID.Or(""), s.Check.Or(false)
	var r kit.Reader
	goal.Path, goal.MaxSmoothingDuration = kit.Path(&r, &s.Path), kit.Seconds(kit.Number(&r, &s.MaxDuration))
	if r.Err != nil || goal.Path.Header.FrameID != s.Env.GlobalFrame {
		return r.Err
	}
	for i := range goal.Path.Poses {
		if s.Env.Localization.NewlyMapped(goal.Path.Poses[i].Pose.Position) {
			return errNewlyMapped
		}
	}
	return nil
}

func (s *smoothPath) Succeeded(result *msgs.SmoothPathResult) bt.Status {
	s.Smoothed.Set(&result.Path)
	s.Duration.Set(result.SmoothingDuration.Seconds())
	s.Completed.Set(result.WasCompleted)
	return bt.Success
}
