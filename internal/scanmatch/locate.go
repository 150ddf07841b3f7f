package scanmatch

import (
	"context"
	"math"
	"slices"

	"btnav/internal/grid"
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
}

var (
	// healthyError is how far off a localizer may be and still count as right.
	healthyError = tolerance{0.55, 10 * degree}

	leastPatches = 12   // scans that saw less surface than this say nothing
	sureScore    = 0.9  // a believed pose that fits this well needs no search
	fairScore    = 0.5  // a pose that fits worse than this explains nothing
	foundScore   = 0.7  // a pose must fit this well to be handed on
	clearLead    = 0.1  // and lead the next by this
	wrongLead    = 0.12 // a believed pose is wrong if it trails another by this
)

// Check returns the best fit near a believed pose, within what a healthy localizer may be off.
// The scans come oldest first, and the pose is that at the newest.
func (m *Map) Check(scans []Scan, believed Pose) Candidate {
	return m.check(newEvidence(viewsOf(scans)), believed)
}

func (m *Map) check(e *evidence, believed Pose) Candidate {
	best := m.place(e, believed)
	var starts []Candidate
	for i := 0; i < 15; i++ {
		start := believed
		start.Yaw += float64((i+1)%3-1) * 3.5 * degree
		if i >= 3 {
			start.Point = Pose{Point: start.Point, Yaw: believed.Yaw + float64(i/3)*math.Pi/2}.Ahead(0.25)
		}
		start.Yaw = grid.Wrap(start.Yaw)
		pose := m.align(e.outline.echoes, start, latticeError, coarseSteps)
		if healthyError.covers(pose, believed) {
			starts = append(starts, Candidate{Pose: pose, Fit: Fit{Score: m.hitShare(e.outline.echoes, pose)}})
			if starts[len(starts)-1].Score >= sureScore {
				break
			}
		}
	}
	for _, start := range distinct(starts, tolerance{0.1, degree}, 2) {
		if c := m.place(e, start.Pose); c.Score > best.Score {
			best = c
		}
	}
	return best
}

// Locate judges a believed pose, which may be nil, and searches the map unless that pose fits
// beyond doubt. The scans come oldest first. The only error is the context's.
func (m *Map) Locate(ctx context.Context, scans []Scan, believed *Pose) (Result, error) {
	return m.locate(ctx, newEvidence(viewsOf(scans)), believed)
}

func (m *Map) locate(ctx context.Context, e *evidence, believed *Pose) (Result, error) {
	var own *Candidate
	if e.patches < leastPatches || len(e.outline.echoes) == 0 {
		return Result{}, nil
	}
	if believed != nil {
		checked := m.check(e, *believed)
		if own = &checked; own.Score >= sureScore {
			return Result{Verdict: Right, Believed: *own, Candidates: []Candidate{*own}}, nil
		}
	}
	found, complete := m.search(ctx, e)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if own != nil {
		if i := slices.IndexFunc(found, func(c Candidate) bool { return healthyError.covers(c.Pose, *believed) }); i >= 0 && found[i].Score > own.Score {
			*own = found[i]
		}
		found = distinct(append(found, *own), samePlace, len(found)+1)
	}
	return decide(e, own, found, complete), nil
}

func decide(e *evidence, own *Candidate, found []Candidate, complete bool) Result {
	var r Result
	if own != nil {
		r.Believed = *own
	}
	if len(found) == 0 || found[0].Score < fairScore {
		return r
	}
	best, possible := found[0], 1
	for possible < len(found) && found[possible].Score > best.Score-clearLead {
		possible++
	}
	r.Candidates = slices.Clone(found[:min(possible, MostCandidates)])
	r.More = possible > MostCandidates || !complete && possible == len(found)
	switch {
	case own == nil:
	case refutes(best.Fit, own.Fit):
		r.Verdict = Wrong
	case own.Score >= fairScore && own.Score > best.Score-clearLead/2:
		r.Verdict = Right
	}
	r.Found = possible == 1 && !r.More && best.Score >= foundScore && (own == nil || r.Verdict == Wrong)
	return r
}

// refutes reports whether a rival explains the scans so much better that the believed pose is wrong.
func refutes(rival, believed Fit) bool {
	return rival.Score >= foundScore && rival.Score-believed.Score >= wrongLead
}
