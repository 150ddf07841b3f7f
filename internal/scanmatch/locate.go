package scanmatch

import (
	"context"
	"slices"
)

// Verdict is what scans say of a believed pose.
type Verdict uint8

// The verdicts.
const (
	Unsure Verdict = iota
	Right          // the scans fit there, and nowhere clearly better
	Wrong          // the scans contradict the map there, and another pose explains them clearly better
)

func (v Verdict) String() string { return [...]string{"unsure", "right", "wrong"}[v] }

// MostCandidates is the length of the longest list of candidates.
const MostCandidates = 32

// Result is what Locate makes of some scans. Its poses are the robot's at the newest scan.
type Result struct {
	Verdict Verdict
	// Believed is the best fit near the believed pose.
	Believed Candidate
	// Candidates are the poses that are still possible, best first. More says that there are others.
	Candidates []Candidate
	More       bool
	// Found says that the first candidate is clear enough to hand to a localizer.
	// It is never set when the verdict is Right.
	Found bool

	clear bool // as Found, whatever the verdict
}

const (
	leastPatches = 12 // scans that saw less surface than this say nothing
	// Less surface than this may be just a few pallets, which look like some corner of any map. What
	// stands on free floor then does not count against the believed pose.
	fewPatches = 40

	sureScore = 0.9 // a believed pose that fits this well needs no search
	goodScore = 0.6 // a pose must fit this well to refute another, or to be handed on
	fairScore = 0.5 // a pose that fits worse than this is not possible
	poorScore = 0.3
)

// The more that the best pose leaves unexplained, the more the map is out of date there, and the
// further the true pose may trail a look-alike.

// clearLead is by how much the best pose must lead for another to be ruled out.
func clearLead(best Fit) float64 { return max(0.05, 0.6*(1-best.Score)) }

// wrongLead is the same for the believed pose, which is not given up as lightly.
func wrongLead(best Fit) float64 { return min(max(0.12, 1.6*(1-best.Score)), 0.3) }

// Locate judges a believed pose, which may be nil, and searches the map unless that pose fits
// beyond doubt. The scans come oldest first. The only error is the context's.
func (m *Map) Locate(ctx context.Context, scans []Scan, believed *Pose) (Result, error) {
	e := newEvidence(viewsOf(scans))
	if len(e.outline.echoes) < leastPatches {
		return Result{}, nil
	}
	if believed != nil {
		if own := m.check(e, *believed); own.Score >= sureScore {
			return Result{Verdict: Right, Believed: own, Candidates: []Candidate{own}}, nil
		}
	}
	found := m.search(ctx, e)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return m.decide(e, believed, found, false), nil
}

// decide weighs what a search found against the believed pose, which a break may have put in doubt.
func (m *Map) decide(e *evidence, believed *Pose, found findings, afterBreak bool) Result {
	var r Result
	poses := found.poses
	if believed != nil {
		r.Believed = m.check(e, *believed)
		if i := slices.IndexFunc(poses, func(c Candidate) bool { return healthyError.covers(c.Pose, *believed) }); i >= 0 && poses[i].Score > r.Believed.Score {
			r.Believed = poses[i]
		}
		poses = distinct(append(slices.Clone(poses), r.Believed), samePlace, len(poses)+1)
	}
	if len(poses) == 0 || poses[0].Score < fairScore {
		return r
	}
	best, possible := poses[0], 1
	ruledOut := best.Score - clearLead(best.Fit)
	for possible < len(poses) && poses[possible].Score > ruledOut {
		possible++
	}
	r.Candidates = slices.Clone(poses[:min(possible, MostCandidates)])
	r.More = possible > MostCandidates || found.missed > ruledOut
	r.clear = possible == 1 && !r.More && best.Score >= goodScore
	lead := m.lead(best, r.Believed)
	if len(e.outline.echoes) < fewPatches && !afterBreak {
		lead -= r.Believed.Short
	}
	switch {
	case believed == nil:
	case best.Score >= goodScore && lead >= wrongLead(best.Fit):
		r.Verdict = Wrong
	case r.Believed.Score >= fairScore && r.Believed.Score > ruledOut:
		r.Verdict = Right
	}
	r.Found = r.clear && (believed == nil || r.Verdict == Wrong)
	return r
}

// slip covers the faults that leave a robot near where it is believed to be.
var slip = tolerance{3, 30 * degree}

// lead is by how much a rival explains the scans better than the believed pose, which has the
// benefit of the doubt.
func (m *Map) lead(rival, believed Candidate) float64 {
	lead := rival.Score - believed.Score
	if m.nearFloor(believed.Pose) { // what the map does not know may not be drawn yet
		lead -= believed.Unknown
	}
	if !slip.covers(rival.Pose, believed.Pose) {
		// A crowd may hide as much as is seen, and somewhere on the map there are walls that stand
		// like it. A wrong pose sends about as many rays through walls as it stops short.
		lead -= max(0, min(believed.Short, believed.Hit)-2*believed.Through)
	}
	return lead
}
