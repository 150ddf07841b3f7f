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
)

const (
	mostMisses  = outlineSize * 45 / 100 // on the lattice, for a pose to be looked at
	peaksWanted = 3000                   // and one more for each tile of floor
	rivalWithin = 0.25                   // poses that trail the best by more than this are dropped
	mostPlaced  = 150
	// The best few peaks and poses get every chance, so that a look-alike does not win by a luckier alignment.
	mostImproved = 6
	// The lattice is lenient: a pose scores at least about this much less than its share of hits there.
	leniency = 0.1
)

// findings are the distinct poses that fit, best first.
type findings struct {
	poses []Candidate
	// missed is the best score that a pose may have for which there was no time.
	missed float64
}

// search goes in three stages. Each costs more for a pose than the last, and passes on fewer.
func (m *Map) search(ctx context.Context, e *evidence) findings {
	if len(e.outline.echoes) < leastPatches {
		return findings{}
	}
	l := m.newLattice(ctx)
	peaks, misses := l.peaks(ctx, e.outline.echoes, mostMisses, peaksWanted+len(l.tiles))
	var found findings
	if misses < mostMisses {
		found.missed = promise(misses + 1)
	}
	rough := distinct(m.alignPeaks(ctx, e, l, peaks), tolerance{0.2, 3 * degree}, mostPlaced+1)
	for i, c := range rough {
		if ctx.Err() != nil || c.Score < rough[0].Score-rivalWithin {
			break
		}
		if i == mostPlaced {
			found.missed = max(found.missed, c.Score)
			break
		}
		found.poses = append(found.poses, m.place(e, c.Pose))
	}
	found.poses = distinct(found.poses, samePlace, mostPlaced)
	for i, c := range found.poses[:min(len(found.poses), mostImproved)] {
		better := m.improve(e, c, c.Pose, 1)
		if !slices.ContainsFunc(found.poses, func(other Candidate) bool { return other != c && samePlace.covers(other.Pose, better.Pose) }) {
			found.poses[i] = better
		}
	}
	found.poses = distinct(found.poses, samePlace, mostPlaced)
	return found
}

// promise is the score that a peak may reach.
func promise(misses int) float64 { return 1 - float64(misses)/outlineSize - leniency }

// alignPeaks moves each promising peak onto the walls, and scores it by a sample of the returns.
func (m *Map) alignPeaks(ctx context.Context, e *evidence, l *lattice, peaks []peak) (rough []Candidate) {
	newest := e.views[len(e.views)-1]
	newest.echoes = sample(newest.echoes, 32)
	tried, best := peakSet{}, 0.0
	for _, p := range peaks {
		if ctx.Err() != nil || promise(int(p.misses)) < best-rivalWithin {
			break
		}
		if !tried.addIfApart(p) {
			continue
		}
		pose := m.align(e.outline.echoes, l.pose(p), latticeError, coarseSteps)
		if len(tried) <= mostImproved {
			if starts := m.alignAround(e, pose, 1); len(starts) > 0 {
				pose = starts[0].Pose
			}
		}
		if score := m.hitShare(e.outline.echoes, pose); score >= best-rivalWithin {
			score -= throughCost * m.fit(newest, pose).Through
			rough, best = append(rough, Candidate{Pose: pose, Fit: Fit{Score: score}}), max(best, score)
		}
	}
	return rough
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
