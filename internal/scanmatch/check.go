package scanmatch

import (
	"math"

	"btnav/internal/grid"
)

// healthyError is how far off a localizer may be and still count as right.
var healthyError = tolerance{0.55, 10 * degree}

// Check returns the best fit near a believed pose, within what a healthy localizer may be off.
// The scans come oldest first, and the pose is that at the newest.
func (m *Map) Check(scans []Scan, believed Pose) Candidate {
	return m.check(newEvidence(viewsOf(scans)), believed)
}

func (m *Map) check(e *evidence, believed Pose) Candidate {
	return m.improve(e, m.place(e, believed), believed, sureScore)
}

// improve returns the candidate, or a better one from around a pose.
func (m *Map) improve(e *evidence, best Candidate, around Pose, enough float64) Candidate {
	for _, start := range m.alignAround(e, around, enough) {
		if c := m.place(e, start.Pose); c.Score > best.Score {
			best = c
		}
	}
	return best
}

// alignAround starts from all round a pose until the share of hits is enough, and returns the best
// two results. One alignment alone may come to rest inside a wall, or on its far face.
func (m *Map) alignAround(e *evidence, around Pose, enough float64) (starts []Candidate) {
	for _, offset := range checkOffsets {
		pose := m.align(e.outline.echoes, around.Compose(offset), latticeError, coarseSteps)
		if !healthyError.covers(pose, around) {
			continue
		}
		hits := m.hitShare(e.outline.echoes, pose)
		if starts = append(starts, Candidate{Pose: pose, Fit: Fit{Score: hits}}); hits >= enough {
			break
		}
	}
	return distinct(starts, tolerance{0.1, degree}, 2)
}

// checkOffsets are so spread that one aligns to the true pose from any healthy belief.
var checkOffsets = func() (offsets []Pose) {
	for _, at := range []Point{{}, {X: 0.25}, {X: -0.25}, {Y: 0.25}, {Y: -0.25}} {
		for _, turn := range []float64{0, 3.5 * degree, -3.5 * degree} {
			offsets = append(offsets, Pose{Point: at, Yaw: turn})
		}
	}
	return offsets
}()

// nearFloor reports whether there is known floor at a pose or just beside it.
func (m *Map) nearFloor(pose Pose) bool {
	for i := range 8 {
		if m.Free(grid.At(pose.X, pose.Y, float64(i)*math.Pi/4).Ahead(0.4)) {
			return true
		}
	}
	return m.Free(pose.Point)
}

// pins reports whether a scan fixes a pose along the way that the robot moves, as bare corridor
// walls do not.
func (m *Map) pins(v view, pose Pose, way float64) bool {
	const shift, leastLoss = 0.5, 0.05
	hits := m.hitShare(v.echoes, pose)
	for _, distance := range []float64{shift, -shift} {
		shifted := Pose{Point: Pose{Point: pose.Point, Yaw: way}.Ahead(distance), Yaw: pose.Yaw}
		if m.hitShare(v.echoes, shifted) > hits-leastLoss {
			return false
		}
	}
	return true
}
