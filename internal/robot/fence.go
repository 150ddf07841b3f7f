package robot

import (
	"math"
	"slices"

	"btnav/internal/grid"
	"btnav/internal/paths"
	"btnav/internal/scanmatch"
)

const (
	// The margin round the footprint is leastMargin, and driftShare of the way since the pose was known.
	leastMargin, driftShare = 0.05, 0.04
	// The robot's own track is kept as trackLength points, trackSpacing apart. With no map it stays
	// within onTrack of that or of its last path.
	trackLength, trackSpacing, onTrack = 128, 0.1, 0.12
	// Motions are tried in steps of this many metres or radians.
	fenceStep = 0.025
)

// fence bounds the motion of a robot that is lost. Its points are in the frame of odometry.
type fence struct {
	track [trackLength]grid.Point
	steps int

	centre grid.Point
	path   []grid.Point
	// unfixedSince is the step at which the scans or the localizer last gave a pose.
	unfixedSince int
	// hadCandidates says that the scans have placed the robot during this loss.
	hadCandidates bool
}

func (f *fence) update(l *Localization) {
	if here := l.belief.odometry.Point; f.steps == 0 || here.Distance(f.track[(f.steps-1)%trackLength]) >= trackSpacing {
		f.track[f.steps%trackLength] = here
		f.steps++
	}
	if l.loss != notLost && len(l.scans.report.Candidates) > 0 {
		if f.hadCandidates = true; l.Found() {
			f.unfixedSince = f.steps
		}
	}
}

// close sets the fence round the place where a loss is noticed.
func (f *fence) close(l *Localization) {
	f.centre, f.path, f.unfixedSince, f.hadCandidates = l.belief.odometry.Point, f.path[:0], f.steps, false
	if l.robot.LastPath == nil || !l.belief.known {
		return
	}
	path, toOdometry := l.robot.LastPath(), l.belief.trusted.Inverse()
	for _, pose := range paths.Poses(path) {
		point := toOdometry.Compose(grid.At(pose.Pose.Position.X, pose.Pose.Position.Y, 0)).Point
		if path.Header.FrameID == l.robot.GlobalFrame && point.Distance(f.centre) <= l.robot.SurvivalRadius {
			f.path = append(f.path, point)
		}
	}
}

// Fence is the circle that a lost robot stays in. Its centre is in the robot's own frame.
func (l *Localization) Fence() (centre grid.Point, radius float64, closed bool) {
	return l.belief.odometry.Inverse().Compose(grid.Pose{Point: l.fence.centre}).Point, l.robot.SurvivalRadius, l.loss != notLost
}

// possiblePoses are the robot's on the map, and complete says that there are no others.
func (l *Localization) possiblePoses() (poses []grid.Pose, complete bool) {
	b, report := &l.belief, &l.scans.report
	switch {
	case len(report.Candidates) > 0 && !l.scans.onlyLookAlikes():
		return l.Candidates(), !report.More
	case report.State.Lost() || report.State == scanmatch.Searching || l.fence.hadCandidates || !b.known:
		return nil, false
	}
	return []grid.Pose{b.trusted.Compose(b.odometry), b.correction.Compose(b.odometry)}, true
}

// Ahead is how much of a straight motion, backward if negative, stays inside the fence. It is all
// of it unless the robot is lost.
func (l *Localization) Ahead(metres float64) float64 {
	return l.fenced(metres, func(way float64) grid.Pose { return grid.At(way, 0, 0) })
}

// Around is Ahead for a turn on the spot.
func (l *Localization) Around(radians float64) float64 {
	if l.robot.Footprint == nil && l.loss != nothingFits {
		return radians // a disc covers no new floor
	}
	return l.fenced(radians, func(turn float64) grid.Pose { return grid.At(0, 0, turn) })
}

// longestFenced bounds the work: a full turn, or more metres than any fence is wide.
const longestFenced = 2 * math.Pi

func (l *Localization) fenced(whole float64, after func(part float64) grid.Pose) float64 {
	if l.loss == notLost {
		return whole
	}
	poses, complete := l.possiblePoses()
	if !complete && l.maps.floor != nil {
		return 0
	}
	for done := 0.0; done < min(math.Abs(whole), max(longestFenced, 2*l.robot.SurvivalRadius)); done += fenceStep {
		if !l.fits(poses, after(math.Copysign(min(done+fenceStep, math.Abs(whole)), whole))) {
			return math.Copysign(done, whole)
		}
	}
	return whole
}

// fits judges the robot after a move, which is given in its own frame.
func (l *Localization) fits(poses []grid.Pose, move grid.Pose) bool {
	f, r, floor := &l.fence, l.robot, l.maps.floor
	margin := leastMargin + driftShare*(trackSpacing*float64(f.steps-f.unfixedSince)+math.Abs(move.X))
	reach := r.Radius
	for _, corner := range r.Footprint {
		reach = max(reach, corner.Distance(grid.Point{}))
	}
	at := l.belief.odometry.Compose(move).Point
	if at.Distance(f.centre)+reach+margin > r.SurvivalRadius {
		return false
	}
	if near := func(point grid.Point) bool { return point.Distance(at) <= onTrack }; floor == nil {
		// Only a disc can turn on floor that it has merely driven over.
		if move.Yaw != 0 || !slices.ContainsFunc(f.track[:min(f.steps, trackLength)], near) && !slices.ContainsFunc(f.path, near) {
			return false
		}
	}
	for _, pose := range poses {
		switch pose = pose.Compose(move); {
		case !l.maps.keepout.clear(pose.Point, reach+margin):
			return false
		case floor == nil:
		case r.Footprint == nil && !floor.FreeDisc(pose.Point, r.Radius+margin), r.Footprint != nil && !floor.FreeFootprint(pose, r.Footprint, margin):
			return false
		}
	}
	return true
}
