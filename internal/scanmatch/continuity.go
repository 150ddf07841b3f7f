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
	nearest, farthest := math.Inf(1), 0.0
	for i := max(0, int(ray-width+0.5)); i <= min(len(s.Ranges)-1, int(ray+width+0.5)); i += int(width/4) + 1 {
		if r := float64(s.Ranges[i]); s.valid(r) {
			if math.Abs(r-distance) <= slack {
				return seenToo
			}
			nearest, farthest = min(nearest, r), max(farthest, r)
		}
	}
	if farthest > 0 && nearest > distance {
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

// continuity says how one scan follows from the last.
type continuity uint8

const (
	follows continuity = iota
	// wallsGone: the scans share much, but walls that were in view have vanished, as after a push
	// along a corridor, or on a ramp. People do not cause this, since they are not on the map.
	wallsGone
	// otherPlace: the two scans have little in common.
	otherPlace
)

const comparedReturns = 64

func (m *Map) compare(last *sweep, scan *Scan, v view) continuity {
	earlier := sample(last.view.echoes, comparedReturns)
	forward, back := scan.sightings(last.view, earlier), last.sightings(v, sample(v.echoes, comparedReturns))
	same, changed := forward[seenToo]+back[seenToo], forward[seenPast]+back[seenPast]
	if changed >= float64(leastPatches) && changed > same {
		return otherPlace
	}
	if !last.onMap || forward[seenPast] < leastVanished {
		return follows
	}
	toCells := m.toCells(last.pose)
	walls := scan.sightings(last.view, slices.DeleteFunc(earlier, func(e echo) bool {
		return m.nearness(toCells.apply(e.Point), m.slack(&e)/m.resolution) < 0.5
	}))
	if walls[seenPast] >= max(leastVanished, vanishedShare*(walls[seenPast]+walls[seenToo])) {
		return wallsGone
	}
	return follows
}

const leastVanished, vanishedShare = 4, 0.1
