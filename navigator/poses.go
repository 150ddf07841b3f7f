package navigator

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"btnav/msgs"
)

// toGlobalFrame checks a goal's poses and converts them in place, once, so that a goal given
// relative to the robot does not move with it.
func (nav *Navigator) toGlobalFrame(poses []msgs.PoseStamped) error {
	if len(poses) == 0 {
		return errors.New("the goal has no poses")
	}
	for i := range poses {
		if err := nav.convert(&poses[i]); err != nil && len(poses) > 1 {
			return fmt.Errorf("pose %d of the goal %w", i, err)
		} else if err != nil {
			return fmt.Errorf("the goal %w", err)
		}
	}
	return nil
}

func (nav *Navigator) convert(pose *msgs.PoseStamped) error {
	at, facing := pose.Pose.Position, pose.Pose.Orientation
	for _, number := range [...]float64{at.X, at.Y, at.Z, facing.X, facing.Y, facing.Z, facing.W} {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return fmt.Errorf("contains %v; its position and orientation must be finite numbers", number)
		}
	}
	pose.Pose.Orientation = normalized(facing)
	global, frame := nav.env.GlobalFrame, pose.Header.FrameID
	if frame == "" {
		return fmt.Errorf("names no frame; set header.frame_id, usually to %q", global)
	}
	if strings.TrimPrefix(frame, "/") != strings.TrimPrefix(global, "/") {
		transform, err := nav.lookUp(frame, pose.Header.Stamp)
		if err != nil {
			return fmt.Errorf("is in frame %.100q, which cannot be converted to %q: %w", frame, global, err)
		}
		pose.Pose = transform.Apply(pose.Pose)
	}
	pose.Header.FrameID = global
	return nil
}

// normalized takes an orientation that was left at all zeros for none. Planners reject or misread
// a quaternion that is not of unit length.
func normalized(q msgs.Quaternion) msgs.Quaternion {
	length := math.Hypot(math.Hypot(q.X, q.Y), math.Hypot(q.Z, q.W))
	if length == 0 {
		return msgs.Quaternion{W: 1}
	}
	return msgs.Quaternion{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}
}

// lookUp takes the latest transform for a stamp that transforms have not caught up with yet.
func (nav *Navigator) lookUp(frame string, stamp msgs.Time) (msgs.Transform, error) {
	chain := nav.env.Localization.Between(nav.env.GlobalFrame, frame)
	latest, latestStamp, ok := chain.Latest()
	switch {
	case !ok || nav.env.Localization.Stale(chain):
		return latest, errors.New(nav.env.Localization.Explain(chain))
	case stamp == 0 || stamp >= latestStamp:
		return latest, nil
	}
	return chain.At(stamp)
}
