package scanmatch

const (
	// odometryDrift is the share of the way by which odometry may be off in length.
	odometryDrift = 0.04
	turnSlip      = 0.02  // radians a scan by which the robot may turn unbeknown to odometry
	leastStep     = 0.005 // metres; a shorter motion shows no direction
	mostLoose     = 3.0
)

// track is the witness's own pose: odometry, held to the map by each scan that fits.
type track struct {
	odomOnMap Pose
	fit       Fit // of the newest scan
	// loose is how far the track may be off, in metres, since no scan has pinned it down.
	loose float64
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
		if t.loose > nearSlack && driven > leastStep && m.pins(v, pose, from.Bearing(predicted.Point)) {
			t.loose = 0
		}
	}
	return t
}
