package scenario

import (
	"fmt"
	"sort"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros/membus"
)

const initialPoseTopic = "/initialpose"

// TimedPose is a pose at the scenario's time.
type TimedPose struct {
	At time.Duration
	grid.Pose
}

func (p TimedPose) String() string { return fmt.Sprintf("%v at %s", p.Pose, seconds(p.At)) }

// PoseAt is the last pose of the track by a time, or its first.
func (r *Report) PoseAt(at time.Duration) grid.Pose {
	if len(r.Track) == 0 {
		return r.FinalPose
	}
	return r.Track[max(sort.Search(len(r.Track), func(i int) bool { return r.Track[i].At > at })-1, 0)].Pose
}

func (h *history) notePose(now time.Duration, pose grid.Pose) {
	if now >= 0 {
		h.track = append(h.track, TimedPose{now, pose})
	}
}

// noteInitialPose taps the bus, since a subscriber could not tell the navigator from an operator.
func (w *World) noteInitialPose(m membus.Message) {
	if m.Name != initialPoseTopic || m.From != "/"+navigator.NodeName {
		return
	}
	var message msgs.PoseWithCovarianceStamped
	if msgs.PoseWithCovarianceStampedMsg.Unmarshal(w.scenario.Distro, m.Data, &message) == nil {
		p := message.Pose.Pose
		w.history.initialPoses = append(w.history.initialPoses, TimedPose{w.Now(), grid.At(p.Position.X, p.Position.Y, p.Orientation.Yaw())})
	}
}
