package recorder

import (
	"time"

	"btnav/internal/grid"
	"btnav/internal/monitor/record"
)

const (
	scanPeriod     = time.Second
	mostCandidates = 16
)

// localizationState is what gets a record whenever it changes.
type localizationState struct {
	lost, heldStill, found bool
	verdict                record.Verdict
	initialPoses           int
}

func flat(pose grid.Pose) record.Pose { return record.Pose{pose.X, pose.Y, pose.Yaw} }

func (r *Recorder) noteLocalization(now time.Duration) {
	l := r.env.Localization
	_, lost := l.LostFor()
	next := localizationState{lost: lost, heldStill: l.HeldStill(), found: lost && l.Found(), initialPoses: l.InitialPoses()}
	switch {
	case l.Reported():
		next.verdict = record.Reported
	case l.Wrong():
		next.verdict = record.Contradicted
	case l.InDoubt():
		next.verdict = record.InDoubt
	}
	if next == r.state {
		return
	}
	if lost && !r.state.lost {
		r.lostAt = now
	}
	r.state = next
	r.writeLocalization(now)
}

func (r *Recorder) writeLocalization(now time.Duration) {
	l, state, out := r.env.Localization, &r.state, &r.localization
	believed, _ := l.Believed()
	*out = record.Localization{
		Lost: state.lost, HeldStill: state.heldStill, Verdict: state.verdict, InitialPoses: state.initialPoses, Believed: flat(believed),
	}
	if state.lost {
		out.For, out.Cause = now-r.lostAt, record.Shorten(l.Explain(l.Chain()), mostTextBytes)
	} else if state.verdict == record.InDoubt {
		out.Cause = l.WhyInDoubt()
	}
	if out.Text = out.Cause; state.heldStill {
		out.Text = record.Shorten(l.WhyHeldStill(), mostTextBytes)
	}
	r.write(now, out)
	r.sampleGuess(now)
	r.scanDue = now
}

func (r *Recorder) sampleGuess(now time.Duration) {
	l, g := r.env.Localization, &r.guess
	believed, known := l.Believed()
	if !r.state.lost || !known {
		return
	}
	centre, radius, _ := l.Fence()
	*g = record.Guess{
		Believed: flat(believed), Candidates: g.Candidates[:0], Found: l.Found(), FenceCentre: record.Point{centre.X, centre.Y}, FenceRadius: radius,
	}
	candidates := l.Candidates()
	for _, pose := range candidates[:min(len(candidates), mostCandidates)] {
		g.Candidates = append(g.Candidates, flat(pose))
	}
	r.write(now, g)
}

func (r *Recorder) sampleScan(now time.Duration) {
	l, out := r.env.Localization, &r.scan
	scan, fresh := l.Scan()
	_, known := l.Believed()
	if fresh = fresh && known; now < r.scanDue || !fresh && len(out.Ranges) == 0 {
		return
	}
	r.scanDue, *out = now+scanPeriod, record.Scan{Ranges: out.Ranges[:0]}
	if fresh {
		out.From = flat(l.OnMap(scan.Odom).Compose(scan.Mount).Compose(grid.Pose{Yaw: scan.AngleMin}))
		for i, stride := 0, (len(scan.Ranges)-1)/record.MostRays+1; i < len(scan.Ranges); i += stride {
			metres := float64(scan.Ranges[i])
			if metres <= scan.RangeMin || metres >= scan.RangeMax {
				metres = 0
			}
			out.Ranges, out.Sweep = out.Ranges.With(metres), float64(i)*scan.AngleIncrement
		}
	}
	r.write(now, out)
}
