package scanmatch

import (
	"math"
	"slices"
	"time"
)

var (
	// keyframeApart is the motion after which a scan shows enough that is new to be kept.
	keyframeApart = tolerance{0.8, 40 * degree}
	// jump is how far the believed pose may move at once, beyond its odometry.
	jump = tolerance{0.5, 0.5}
)

const (
	keyframes    = 5
	carrySpan    = 500 * time.Millisecond // over which a slow carry adds up to a break
	turnBlur     = 30 * time.Millisecond  // how far a ray's time may be from its scan's stamp
	collapse     = 0.4                    // a fall in score from one scan to the next
	longestBlind = 2.0                    // metres with nothing in view, across which scans are still judged together
	placedLasts  = 10 * time.Second
)

// Witness checks a localizer against the scans. The zero value has no map, and cannot tell.
//
// Once a pose has fitted, the witness follows it from scan to scan by itself. While that track
// lasts it is the only rival that the believed pose has, so a look-alike place never wins, and a
// localizer that drifts off is caught with no search. A break ends the track: a scan that does not
// follow from the last by odometry. Only without a track, or when the believed pose has jumped
// away from one that fits badly, may any place on the map be the true one.
type Witness struct {
	m        *Map
	out      *Search // the one search that may be running, even if its result is no longer wanted
	searches searches
	report   Report

	now           time.Duration
	odom          Pose
	last, earlier sweep // the newest scan that counted, and one up to carrySpan older
	oddScan       bool  // the newest scan did not follow from last, and was left out
	keyframes     []view

	// Poses are kept as the odometry frame's pose on the map, so odometry carries them along.
	believed    Pose
	localized   bool
	jumped      bool // the believed pose has jumped since it was last on the track, or refuted
	placedUntil time.Duration
	track       *track
	matched     bool // there has been a track on this map
	candidates  []Candidate
	more        bool

	state       State
	judgeAt     time.Duration
	refutations int
	// carried: a track has broken, and the believed pose may yet turn out to fit nothing.
	carried                   bool
	carriedAt, contradictedAt time.Duration
	scoreBefore               float64 // the track's last
}

// SetMap starts afresh on a map. With nil the witness cannot tell.
//
// Only a track that the localizer is on outlives the old map, and only if the walls in view stand
// where they stood. Otherwise each map from SLAM would be a new chance for a look-alike to win.
func (w *Witness) SetMap(m *Map) {
	if m != nil && w.track != nil && !w.jumped && !w.state.Lost() && m.redraws(w.m, w.views(), w.track.odomOnMap) {
		w.m, w.state, w.report = m, CannotTell, Report{}
		w.searches = searches{}
		return
	}
	*w = Witness{m: m, out: w.out}
}

// Placed says that someone else has given the localizer a pose. If the scans fit there, it is
// preferred to a look-alike that the witness has been following.
func (w *Witness) Placed() { w.placedUntil = w.now + placedLasts }

// Report is the last that Observe returned, or CannotTell after a new map.
func (w *Witness) Report() Report { return w.report }

// TakeSearch returns a search to run and then pass to Finish, or nil. There is one at a time.
func (w *Witness) TakeSearch() *Search {
	if w.out != nil || !w.searches.due(w.now) {
		return nil
	}
	w.out = &Search{m: w.m, views: w.views()}
	w.searches.pending = w.out
	return w.out
}

// Finish takes back a search, whether it ran to its end or not. The next scan confirms its result.
func (w *Witness) Finish(s *Search) {
	if s == w.out {
		w.out = nil
	}
	w.searches.finish(s, w.now)
}

// Observe takes the next scan.
func (w *Witness) Observe(o Observation) Report {
	if w.m == nil || !o.Scan.usable() {
		return w.report
	}
	v := newView(&o.Scan, w.blur(&o))
	w.now, w.odom = o.At, o.Scan.Odom
	w.noteBelief(&o)
	counts := w.follow(&o.Scan, v)
	if counts {
		w.judge(v)
		w.keep(v)
	} else if !w.state.Lost() {
		w.state = CannotTell
	}
	w.report = w.describe(v, counts)
	return w.report
}

func (w *Witness) started() bool { return w.last.Ranges != nil }

func (w *Witness) blur(o *Observation) float64 {
	if !w.started() || o.At <= w.now {
		return 0
	}
	return min(math.Abs(relative(w.odom, o.Scan.Odom).Yaw)*float64(turnBlur)/float64(o.At-w.now), 3*degree)
}

func (w *Witness) noteBelief(o *Observation) {
	localized := o.Localized && finite(o.Believed)
	if localized && (!w.localized || !jump.covers(w.believed.Compose(w.odom), o.Believed)) {
		w.jumped, w.judgeAt = true, w.now
		w.searches.hurry()
	}
	if w.localized = localized; localized {
		w.believed = o.Believed.Compose(w.odom.Inverse())
	}
}

// follow moves the track on to a new scan, or ends it at a break. It takes two scans to make a
// break, so that a single bad one costs nothing. It returns false for the first, and for a scan
// that shows too little to be judged.
func (w *Witness) follow(scan *Scan, v view) bool {
	var next track
	blind, collapsed := len(v.echoes) < leastPatches, false
	if w.track != nil {
		next = w.track.follow(w.m, w.last.Odom, v)
		collapsed = w.now < w.last.at+carrySpan && (blind || next.fit.Score < min(poorScore, w.track.fit.Score-collapse))
	}
	vanished := collapsed && w.track.fit.Score >= goodScore && w.last.vanishedFrom(scan)
	if blind && !vanished {
		if v.odom.Distance(w.last.Odom.Point) > longestBlind {
			w.keyframes = nil // they would side with the track, however far it has drifted
		}
		return false
	}
	old := w.now >= w.earlier.at+carrySpan
	broken := vanished || w.started() && next.fit.Score < sureScore &&
		(w.m.breaks(&w.last, scan, v, collapsed) || old && w.m.breaks(&w.earlier, scan, v, false))
	if w.oddScan = broken && !w.oddScan; w.oddScan {
		return false
	}
	now := sweep{Scan: *scan, view: v, at: w.now}
	if broken {
		w.breakOff()
	} else if w.track != nil {
		// The keyframes stay where they lie on the map, so that they do not inherit a slip of the wheels.
		moved := relative(next.odomOnMap, w.track.odomOnMap)
		for i := range w.keyframes {
			w.keyframes[i].odom = moved.Compose(w.keyframes[i].odom)
		}
		next.ease(w.believed.Compose(v.odom), v.odom, v.odom.Distance(w.last.Odom.Point))
		*w.track, now.pose, now.onMap = next, next.at(v.odom), true
	}
	if old || broken || !w.started() {
		w.earlier.set(now)
	}
	w.last.set(now)
	return !blind
}

func (w *Witness) breakOff() {
	if w.track != nil {
		w.contradictedAt, w.scoreBefore = w.now, w.track.fit.Score
		w.carried = w.scoreBefore >= poorScore // or else nothing fitted before it either
	}
	w.track, w.keyframes, w.candidates, w.more = nil, nil, nil, false
	w.carriedAt, w.judgeAt = w.now, w.now
	w.searches.restart(min(w.searches.nextAt, max(w.now, w.searches.lastAt+firstPause)))
}

func (w *Witness) keep(v view) {
	if len(w.keyframes) > 0 && keyframeApart.covers(w.keyframes[len(w.keyframes)-1].odom, v.odom) {
		return
	}
	w.keyframes = append(w.keyframes[max(0, len(w.keyframes)+1-keyframes):], v)
	if w.state.Lost() || !w.localized {
		w.searches.hurry()
	}
}

// views are the keyframes and the newest scan, in memory of their own.
func (w *Witness) views() []view { return append(slices.Clone(w.keyframes), w.last.view) }

// describe is told whether the scan was judged.
func (w *Witness) describe(v view, judged bool) Report {
	r := Report{State: w.state, Odom: v.odom}
	switch {
	case r.State == Agrees:
		r.Fit, r.Off = w.track.fit, w.track.at(v.odom).Distance(w.believed.Compose(v.odom).Point)
	case w.localized:
		r.Fit = w.m.fit(v, w.believed.Compose(v.odom))
	}
	if r.State == CannotTell && w.searches.wanted && w.searches.count == 0 {
		r.State = Searching
	}
	switch {
	case w.state != Misplaced && w.localized:
	case w.track != nil:
		r.Candidates = []Candidate{{w.track.at(v.odom), w.track.fit}}
		r.Found = judged && w.track.fit.Score >= fairScore
	default:
		r.More = w.more
		for _, c := range w.candidates {
			r.Candidates = append(r.Candidates, Candidate{c.Pose.Compose(v.odom), c.Fit})
		}
	}
	return r
}
