package scanmatch

import (
	"math"
	"slices"
)

// MostScans is how many scans, the newest, are judged together.
const MostScans = 8

const patchSize = 0.25

// evidence is a few scans joined by odometry. Its poses are those of the robot at the newest.
type evidence struct {
	views []view // oldest first, weighted so that each patch of surface counts once
	// A sample of the patches, in the newest view's frame, with slack for odometry's error.
	outline view
}

const outlineSize = 96

func viewsOf(scans []Scan) []view {
	views := make([]view, len(scans))
	for i := range scans {
		views[i] = newView(&scans[i], 0)
	}
	return views
}

func newEvidence(views []view) *evidence {
	e := &evidence{views: slices.Clone(views[max(0, len(views)-MostScans):])}
	if len(views) == 0 {
		return e
	}
	type patch struct{ x, y int32 }
	newest := views[len(views)-1]
	echoesIn := map[patch]float64{}
	var patches []patch
	var outline, small []echo
	for _, v := range slices.Backward(e.views) {
		motion := relative(newest.odom, v.odom)
		toNewest, drift := transformOf(motion, 1), odometryError(motion)
		for _, seen := range v.echoes {
			p := toNewest.apply(seen.Point)
			key := patch{int32(math.Floor(p.X / patchSize)), int32(math.Floor(p.Y / patchSize))}
			patches = append(patches, key)
			if echoesIn[key]++; echoesIn[key] > 1 || !(p.Distance(Point{}) < longestRange) {
				continue
			}
			joined := echo{p, math.Hypot(seen.slack, drift.radians*seen.Distance(Point{})), seen.weight}
			if seen.weight < 1 {
				small = append(small, joined)
			} else {
				outline = append(outline, joined)
			}
		}
	}
	for i, v := range slices.Backward(e.views) {
		e.views[i].echoes = slices.Clone(v.echoes)
		for j := range v.echoes {
			e.views[i].echoes[j].weight /= echoesIn[patches[j]]
		}
		patches = patches[len(v.echoes):]
	}
	// The search weighs its returns alike, so it takes fewer of those that may be people.
	outline = append(outline, sample(small, max(len(small)/4, leastPatches-len(outline)))...)
	e.outline = view{odom: newest.odom, echoes: sample(outline, outlineSize)}
	return e
}

// place finds each view's pose, given the newest's, letting the map correct odometry's error.
func (m *Map) place(e *evidence, pose Pose) Candidate {
	var sum tally
	found, last := pose, e.outline.odom
	for i, v := range slices.Backward(e.views) {
		motion := relative(last, v.odom)
		pose, last = m.align(v.echoes, pose.Compose(motion), odometryError(motion), fineSteps), v.odom
		if i == len(e.views)-1 {
			found = pose
		}
		m.tally(&sum, v, pose)
	}
	return Candidate{Pose: found, Fit: sum.fit()}
}
