package condition

import (
	"fmt"
	"math"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("IsWithinPathTrackingBounds", "Succeeds while the controller holds the path well enough, or has not said yet (Lyrical).",
		func() *withinBounds { return &withinBounds{} })
}

type withinBounds struct {
	Left     bt.In[float64]               `port:"max_error_left" default:"0.5" help:"Metres"`
	Right    bt.In[float64]               `port:"max_error_right" default:"0.5" help:"Metres"`
	Heading  bt.In[float64]               `port:"max_error_heading" default:"3.14" help:"Radians"`
	Tracking bt.In[msgs.TrackingFeedback] `port:"tracking_feedback" help:"From FollowPath"`

	offset, turn float64
}

func (w *withinBounds) Tick(*bt.Node) bt.Status {
	tracking := w.Tracking.Or(msgs.TrackingFeedback{})
	offset, turn := float64(tracking.PositionTrackingError), float64(tracking.HeadingTrackingError)
	if -math.Abs(w.Right.Or(0.5)) <= offset && offset <= math.Abs(w.Left.Or(0.5)) && math.Abs(turn) <= math.Abs(w.Heading.Or(3.14)) {
		return bt.Success
	}
	w.offset, w.turn = offset, turn
	return bt.Failure
}

func (w *withinBounds) Explain() kit.Failure {
	side := "left"
	if w.offset < 0 {
		side = "right"
	}
	return kit.Failure{Text: fmt.Sprintf("the robot was %.2f m %s of the path and %.2f rad off its heading", math.Abs(w.offset), side, math.Abs(w.turn))}
}
