package scanmatch

import "btnav/internal/grid"

// departure is how far the believed pose may be from the track before the two are rivals.
var departure = tolerance{0.75, 15 * degree}

const (
	// odometryDrift is the share of the way by which odometry may be off in length.
	odometryDrift = 0.04
	turnSlip      = 0.02  // radians a scan by which the robot may turn unbeknown to odometry
	leastStep     = 0.005 // metres; a shorter motion shows no direction
	mostPull      = 1.0   // beyond it, a track that fits beyond doubt is the believed pose's rival after all
	mostLoose     = 3.0
)

// track is the witness's own pose: odometry, held to the map by each scan that fits.
type track struct {
	odomOnMap Pose
	fit       Fit // of the newest scan
	// loose is how far the track may be off, in metres, since no scan has pinned it down.
	loose float64
	// pull is how far the scans have moved the track from odometry without the localizer
	// following. Racks that have been shifted do that too, so the robot may be at either end of it.
	pull Point
}

func (m *Map) newTrack(v view, pose Pose) *track {
	t := &track{odomOnMap: pose.Compose(v.odom.Inverse()), fit: m.fit(v, pose)}
	if !m.pins(v, pose, pose.Yaw) {
		t.loose = mostLoose
	}
	return t
}

func (t track) at(odom Pose) Pose { return t.odomOnMap.Compose(odom) }

// follow returns the track at the next scan, given the odometry at the last.
func (t track) follow(m *Map, last Pose, v view) track {
	from, predicted := t.at(last), t.at(v.odom)
	spread := odometryError(relative(last, v.odom))
	spread.radians += turnSlip
	pose := m.align(v.echoes, predicted, spread, fineSteps)
	t.fit = m.fit(v, pose)
	driven := from.Distance(predicted.Point)
	t.loose = min(t.loose+odometryDrift*driven, mostLoose)
	if t.fit.Score >= fairScore {
		t.odomOnMap = pose.Compose(v.odom.Inverse())
		t.notePull(predicted.Point, pose.Point)
		if t.loose > nearSlack && driven > leastStep && m.pins(v, pose, from.Bearing(predicted.Point)) {
			t.loose = 0
		}
	}
	return t
}

func (t *track) notePull(from, to Point) {
	t.pull = Point{X: t.pull.X + to.X - from.X, Y: t.pull.Y + to.Y - from.Y}
}

// ease counts some of the pull as odometry's error, if the localizer has followed it.
func (t *track) ease(believed, odom Pose, driven float64) {
	if length := t.pull.Distance(Point{}); length > 0 && samePlace.covers(believed, t.at(odom)) {
		left := max(0, 1-odometryDrift*driven/length)
		t.pull = Point{X: t.pull.X * left, Y: t.pull.Y * left}
	}
}

// holds reports whether a believed pose is so near the track that the two are no rivals.
func (t track) holds(believed, odom Pose) bool {
	pose := t.at(odom)
	if t.fit.Score >= sureScore && believed.Distance(pose.Point) > mostPull {
		return false
	}
	return departure.covers(believed, pose) || departure.covers(believed, grid.At(pose.X-t.pull.X, pose.Y-t.pull.Y, pose.Yaw))
}
