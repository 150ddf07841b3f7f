package scanmatch

import (
	"math"
	"slices"
	"time"
)

// sweep is a whole scan, kept until the next one is compared with it.
type sweep struct {
	Scan
	view  view
	at    time.Duration
	pose  Pose // the robot's, if onMap
	onMap bool
}

// set copies the ranges into the memory that s has.
func (s *sweep) set(to sweep) {
	to.Ranges = append(s.Ranges[:0], to.Ranges...)
	*s = to
}

// sighting is what a scan says of a point that another scan saw.
type sighting uint8

const (
	unseen   sighting = iota // hidden, or out of view
	seenToo                  // a return lies there
	seenPast                 // the rays go on past it
)

// look takes a point in the scanner's frame, which may be off by slack in any direction.
func (s *Scan) look(p Point, slack float64) sighting {
	distance, step := p.Distance(Point{}), math.Abs(s.AngleIncrement)
	middle := s.AngleMin + s.AngleIncrement*float64(len(s.Ranges)-1)/2
	ray := float64(len(s.Ranges)-1)/2 + math.Remainder(math.Atan2(p.Y, p.X)-middle, 2*math.Pi)/s.AngleIncrement
	if !(ray >= 0 && ray <= float64(len(s.Ranges)-1)) {
		return unseen
	}
	width := min(min(slack/distance, 0.15)/step+1, float64(len(s.Ranges)))
	nearest := math.NaN()
	for i := max(0, int(ray-width+0.5)); i <= min(len(s.Ranges)-1, int(ray+width+0.5)); i += int(width/4) + 1 {
		switch r := float64(s.Ranges[i]); {
		case s.valid(r) && math.Abs(r-distance) <= slack:
			return seenToo
		case (s.valid(r) || r >= s.RangeMax && distance < s.RangeMax/2) && !(nearest < r):
			nearest = r
		}
	}
	if nearest > distance {
		return seenPast
	}
	return unseen
}

// sightings counts what a scan says of the returns of another.
func (s *Scan) sightings(other view, echoes []echo) (counts [3]float64) {
	toScanner := transformOf(relative(s.Odom.Compose(s.Mount), other.odom), 1)
	drift := odometryError(relative(s.Odom, other.odom))
	for _, e := range echoes {
		counts[s.look(toScanner.apply(e.Point), e.slack+2*(drift.metres+drift.radians*e.Distance(Point{})))]++
	}
	return counts
}

const (
	comparedReturns = 64
	leastChanged    = 8
	// A break needs this many of the compared walls to vanish, and this share.
	leastVanished, vanishedShare = 4, 0.1
)

// breaks reports whether a scan does not follow from an earlier one by odometry. People, carts and
// the floor ahead of a ramp may hide much of the view at once, but they make no mapped wall vanish.
// It takes less if the fit to the map has collapsed at the same moment.
func (m *Map) breaks(before *sweep, scan *Scan, v view, collapsed bool) bool {
	earlier := sample(before.view.echoes, comparedReturns)
	forward, back := scan.sightings(before.view, earlier), before.sightings(v, sample(v.echoes, comparedReturns))
	same, changed := forward[seenToo]+back[seenToo], forward[seenPast]+back[seenPast]
	mostSame := changed / 4
	if collapsed {
		mostSame = 3 * changed
	} else if !before.onMap { // no wall can be seen to vanish, and there is no track to lose
		mostSame = changed
	}
	if changed >= leastChanged && same < mostSame {
		return true
	}
	if !before.onMap || forward[seenPast] < leastVanished {
		return false
	}
	walls := scan.sightings(before.view, m.onWalls(earlier, before.pose))
	return walls[seenPast] >= max(leastVanished, vanishedShare*(walls[seenPast]+walls[seenToo]))
}

// vanishedFrom reports whether a scan has next to nothing of what this one saw, though the scanner
// is not covered. One of short range may get no other sign of a break, as its rays meet nothing new.
func (s *sweep) vanishedFrom(scan *Scan) bool {
	earlier := sample(s.view.echoes, comparedReturns)
	open := slices.ContainsFunc(scan.Ranges, func(r float32) bool { return float64(r) >= scan.RangeMax })
	return open && scan.sightings(s.view, earlier)[seenToo] <= vanishedShare*float64(len(earlier))
}

// onWalls returns those of the returns that lie on a wall.
func (m *Map) onWalls(echoes []echo, pose Pose) []echo {
	toCells := m.toCells(pose)
	return slices.DeleteFunc(slices.Clone(echoes), func(e echo) bool {
		return m.nearness(toCells.apply(e.Point), m.slack(&e)/m.resolution) < 0.5
	})
}

// redraws reports whether the walls that some views saw on an old map are still on this one.
func (m *Map) redraws(old *Map, views []view, odomOnMap Pose) bool {
	const leastKept = 0.7
	var seen, kept int
	for _, v := range views {
		pose := odomOnMap.Compose(v.odom)
		walls := old.onWalls(v.echoes, pose)
		seen, kept = seen+len(walls), kept+len(m.onWalls(walls, pose))
	}
	return float64(kept) >= leastKept*float64(seen)
}
