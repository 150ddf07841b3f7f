package scanmatch

import (
	"cmp"
	"context"
	"slices"
)

var (
	// samePlace is how near two fitted poses must be to count as one.
	samePlace = tolerance{0.5, 10 * degree}
	// latticeError is the standard deviation of a peak's pose.
	latticeError = tolerance{0.3, 3 * degree}

	leastHits   = 0.55 // the share of hits on the lattice that a pose needs to be looked at
	rivalWithin = 0.25 // poses that trail the best by more than this score are dropped
	peaksWanted = 3000
	mostPlaced  = 150
)

// search returns the distinct poses that fit, best first. If it is not complete, more poses fit
// about as well than it had time for.
func (m *Map) search(ctx context.Context, e *evidence) (found []Candidate, complete bool) {
	l := m.newLattice(ctx)
	peaks, _ := l.peaks(ctx, e.outline.echoes, int((1-leastHits)*outlineSize), peaksWanted+len(l.tiles))

	// Each stage costs more for a pose than the last, and passes on fewer.
	var rough []Candidate
	newest := e.views[len(e.views)-1]
	newest.echoes = sample(newest.echoes, 32)
	tried, best := peakSet{}, 0.0
	for _, p := range peaks {
		if ctx.Err() != nil || 1-float64(p.misses)/outlineSize < best-rivalWithin+0.1 {
			break
		}
		if !tried.addIfApart(p) {
			continue
		}
		pose := m.align(e.outline.echoes, l.pose(p), latticeError, coarseSteps)
		score := m.hitShare(e.outline.echoes, pose)
		if score >= best-rivalWithin {
			score -= throughCost * m.fit(newest, pose).Through
			rough, best = append(rough, Candidate{Pose: pose, Fit: Fit{Score: score}}), max(best, score)
		}
	}
	rough = distinct(rough, tolerance{0.2, 3 * degree}, mostPlaced+1)
	for _, c := range rough[:min(len(rough), mostPlaced)] {
		if ctx.Err() != nil || c.Score < best-rivalWithin {
			break
		}
		found = append(found, m.place(e, c.Pose))
	}
	return distinct(found, samePlace, mostPlaced), len(found) < mostPlaced
}

// distinct sorts candidates by score and keeps the best of each place, up to a number.
func distinct(candidates []Candidate, same tolerance, most int) []Candidate {
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	kept := candidates[:0]
	for _, c := range candidates {
		if len(kept) < most && !slices.ContainsFunc(kept, func(k Candidate) bool { return same.covers(k.Pose, c.Pose) }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// peakSet holds, for each position, the headings near which a peak has been tried.
type peakSet map[[2]int32][]uint8

// addIfApart leaves out a peak that would align to the same pose as a neighbour on the lattice.
func (s peakSet) addIfApart(p peak) bool {
	for dx := int32(-1); dx <= 1; dx++ {
		for dy := int32(-1); dy <= 1; dy++ {
			for _, heading := range s[[2]int32{p.x + dx, p.y + dy}] {
				if (int(p.heading)-int(heading)+headings+2)%headings <= 4 {
					return false
				}
			}
		}
	}
	s[[2]int32{p.x, p.y}] = append(s[[2]int32{p.x, p.y}], p.heading)
	return true
}
