package robot

import (
	"fmt"
	"math"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/scanmatch/rosinput"
)

const (
	// A move of the believed pose beyond its odometry is a jump from these on. tf spreads one over
	// the gap between two transforms, so it is measured over one or two jumpSpans.
	jumpMetres, jumpRadians = 0.5, 0.5
	jumpSpan                = 250 * time.Millisecond
	// longestDoubt is for scans that cannot tell, and longestSearch for a search that is under way.
	longestDoubt, longestSearch = 2 * time.Second, 10 * time.Second
	// agreesWithin is how far from the pose the scans may fit best, for a doubt to end early.
	agreesWithin = 0.3
)

// belief is the localizer's pose, as the servers see it.
type belief struct {
	known bool
	// odometry is the robot in the frame of odometry, and correction that frame on the map.
	odometry, correction grid.Pose
	// earlier are the corrections of one and two jumpSpans ago, and trusted the last that was in no doubt.
	earlier   [2]grid.Pose
	shiftedAt time.Duration
	trusted   grid.Pose

	doubting bool
	doubtAt  time.Duration
	whyDoubt string
}

// gap is how far apart two corrections put the robot.
func (b *belief) gap(other grid.Pose) (metres, radians float64) {
	return b.correction.Compose(b.odometry).Distance(other.Compose(b.odometry).Point), math.Abs(grid.Wrap(b.correction.Yaw - other.Yaw))
}

func (l *Localization) watchBelief(fresh bool) {
	b := &l.belief
	odometry, stamp, ok := l.odometry.Latest()
	if !ok {
		return
	}
	if b.odometry = rosinput.Pose(odometry); !fresh {
		return
	}
	correction, err := l.localizer.At(stamp)
	b.correction = rosinput.Pose(correction)
	if err != nil { // it lags, or has only stamps that lie ahead; believe what the nodes do
		pose, _, _ := l.chain.Current()
		b.correction = rosinput.Pose(pose).Compose(b.odometry.Inverse())
	}
	if !b.known {
		b.known, b.earlier, b.trusted = true, [2]grid.Pose{b.correction, b.correction}, b.correction
		if l.robot.CheckScans {
			l.doubt("") // nothing speaks against the first pose, but no scan has borne it out
		}
	}
	if b.correction != b.earlier[1] {
		l.watchForJump()
	}
	if l.now-b.shiftedAt >= jumpSpan {
		b.earlier, b.shiftedAt = [2]grid.Pose{b.correction, b.earlier[0]}, l.now
	}
	if b.doubting = b.doubting && !l.doubtIsOver(); l.Healthy() && !b.doubting {
		b.trusted = b.earlier[1]
	}
}

func (l *Localization) watchForJump() {
	b := &l.belief
	metres, radians := b.gap(b.earlier[1])
	if metres < jumpMetres && radians < jumpRadians {
		return
	}
	if l.Healthy() && !l.InDoubt() {
		l.robot.node.Log.Info(fmt.Sprintf("The pose jumped by %.2f m and %.2f rad; no goal is reached until the scans agree, or for %v", metres, radians, longestDoubt))
	}
	b.earlier = [2]grid.Pose{b.correction, b.correction}
	l.doubt("the pose has jumped, and the scans have yet to bear it out")
}

func (l *Localization) doubt(why string) {
	l.belief.doubting, l.belief.doubtAt, l.belief.whyDoubt = true, l.now, why
}

func (l *Localization) doubtIsOver() bool {
	s, since := &l.scans, l.belief.doubtAt
	if s.report.State == scanmatch.Agrees && s.report.Off <= agreesWithin && s.judgedAt > since+jumpSpan/2 {
		return true
	}
	return l.now-since >= longestSearch || l.now-since >= longestDoubt && s.cancel == nil
}

// Unproven reports whether the scans have yet to confirm the pose. That stops nothing but an arrival.
func (l *Localization) Unproven() bool { return l.belief.doubting && l.Healthy() }

// InDoubt reports whether it is Unproven for a reason.
func (l *Localization) InDoubt() bool { return l.Unproven() && l.belief.whyDoubt != "" }

// WhyInDoubt is the reason for InDoubt.
func (l *Localization) WhyInDoubt() string { return l.belief.whyDoubt }

// Believed is where the localizer's last transform and odometry put the robot, rightly or not.
func (l *Localization) Believed() (pose grid.Pose, known bool) {
	return l.OnMap(l.belief.odometry), l.belief.known
}

// OnMap takes a pose by odometry, such as a scan's, to where the localizer would have it.
func (l *Localization) OnMap(odometry grid.Pose) grid.Pose {
	return l.belief.correction.Compose(odometry)
}

// Mark is the localizer's map → odom at one time.
type Mark struct{ correction grid.Pose }

// Mark is for Revised.
func (l *Localization) Mark() Mark { return Mark{l.belief.correction} }

// Revised reports whether the localizer has jumped away from what it thought at the mark.
func (l *Localization) Revised(mark Mark) bool {
	metres, radians := l.belief.gap(mark.correction)
	return metres > agreesWithin || radians > jumpRadians
}
