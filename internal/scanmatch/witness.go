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
	// departure is how far the believed pose may be from the witness's own before they are rivals.
	departure = tolerance{0.75, 15 * degree}
)

const (
	keyframes   = 5
	judgeEvery  = 300 * time.Millisecond // while the believed pose and the witness's own differ
	settleTime  = 200 * time.Millisecond // after a break, before a search
	lostAfter   = time.Second            // of contradiction after a break, with no search's result
	breakLasts  = 3 * time.Second        // within which that contradiction must begin
	firstPause  = time.Second            // between searches; it doubles while they settle nothing
	longerPause = 30 * time.Second
	carrySpan   = 500 * time.Millisecond // over which a slow carry adds up to a break
	turnBlur    = 30 * time.Millisecond  // how far a ray's time may be from its scan's stamp
)

// Witness checks a localizer against the scans. The zero value has no map, and cannot tell.
//
// Once a pose has fitted, the witness follows it from scan to scan by itself. While that track
// lasts it is the only rival that the believed pose has, so a look-alike place never wins, and a
// localizer that drifts off is caught with no search. A break ends the track: a scan that does not
// follow from the last by odometry. Only without a track, or when the believed pose has jumped
// away from one that fits badly, is the whole map searched.
type Witness struct {
	m       *Map
	matched bool // scans have fitted this map
	era     int  // counts what makes a search's result useless

	now           time.Duration
	last, earlier sweep
	seen          bool
	keyframes     []view

	// Poses are kept as the odometry frame's pose on the map, so odometry carries them along.
	believed  Pose
	localized bool
	track     Pose
	tracking  bool
	trackFit  Fit

	jumped       bool // the believed pose has jumped since it was last on the track
	placed       bool // and someone meant it to
	carriedAt    time.Duration
	carried      bool // since the last break of the otherPlace kind, no scan has fitted
	contradicted time.Duration
	judgeAt      time.Duration
	refutations  int

	state      State
	candidates []Candidate
	more       bool

	pending    *Search // handed out, and not finished
	finished   *Search // to be confirmed by the next scan
	wanted     bool
	searchAt   time.Duration
	searchedAt time.Duration
	pause      time.Duration
	report     Report
}

// SetMap starts afresh on a map. With nil the witness cannot tell.
func (w *Witness) SetMap(m *Map) { *w = Witness{m: m, era: w.era + 1} }

// Placed says that someone else has given the localizer a pose. If the scans fit there, it is
// preferred to a look-alike that the witness has been following.
func (w *Witness) Placed() { w.placed = true }

// Report is the last that Observe returned, or CannotTell after a new map.
func (w *Witness) Report() Report { return w.report }

// TakeSearch returns a search to run and then pass to Finish, or nil. There is one at a time.
func (w *Witness) TakeSearch() *Search {
	if !w.wanted || w.pending != nil || w.finished != nil || w.now < w.searchAt {
		return nil
	}
	w.pending = &Search{m: w.m, views: w.views(), era: w.era}
	if w.localized {
		w.pending.believed = new(w.believed.Compose(w.last.Odom))
	}
	return w.pending
}

// Finish takes back a search, whether it ran to its end or not. The next scan confirms its result.
func (w *Witness) Finish(s *Search) {
	if s != w.pending || s == nil {
		return
	}
	w.pending = nil
	if s.done && s.era == w.era {
		w.finished, w.searchedAt = s, w.now
		w.pause = min(max(2*w.pause, firstPause), longerPause)
		w.searchAt = w.now + w.pause
	}
}

// Observe takes the next scan. One that shows too little changes nothing.
func (w *Witness) Observe(o Observation) Report {
	if w.m == nil || !o.Scan.usable() {
		return w.report
	}
	v := newView(&o.Scan, w.blur(&o))
	w.now = o.At
	w.follow(&o.Scan, v)
	w.noteBelief(&o)
	w.report = w.judge(v)
	w.keep(v)
	return w.report
}

func (w *Witness) blur(o *Observation) float64 {
	if !w.seen || o.At <= w.now {
		return 0
	}
	return min(math.Abs(relative(w.last.Odom, o.Scan.Odom).Yaw)*float64(turnBlur)/float64(o.At-w.now), 3*degree)
}

// follow moves the track on to a new scan, or ends it at a break.
func (w *Witness) follow(scan *Scan, v view) {
	if w.tracking {
		drift := odometryError(relative(w.last.Odom, v.odom))
		aligned := w.m.align(v.echoes, w.track.Compose(v.odom), drift, fineSteps)
		if w.trackFit = w.m.fit(v, aligned); w.trackFit.Score >= fairScore {
			w.track = aligned.Compose(v.odom.Inverse())
		}
	}
	link, stale := follows, w.now >= w.earlier.at+carrySpan
	if w.seen && (!w.tracking || w.trackFit.Score < sureScore) {
		if link = w.m.compare(&w.last, scan, v); link == follows && stale {
			link = w.m.compare(&w.earlier, scan, v)
		}
	}
	if link != follows {
		w.tracking, w.keyframes, w.candidates, w.more = false, nil, nil, false
		w.restartSearches(settleTime)
	}
	if link == otherPlace && w.matched {
		w.carried, w.carriedAt, w.contradicted = true, w.now, w.now
	}
	now := sweep{Scan: *scan, view: v, at: w.now, pose: w.track.Compose(v.odom), onMap: w.tracking}
	if w.last.set(now); stale || link != follows || !w.seen {
		w.earlier.set(now)
	}
	w.seen = true
}

func (w *Witness) restartSearches(after time.Duration) {
	w.era++
	w.finished, w.pause, w.searchAt, w.judgeAt = nil, 0, w.now+after, w.now
}

func (w *Witness) noteBelief(o *Observation) {
	localized := o.Localized && finite(o.Believed)
	if localized && (!w.localized || !jump.covers(w.believed.Compose(o.Scan.Odom), o.Believed)) {
		w.jumped = true
		w.restartSearches(0)
	}
	if w.localized = localized; localized {
		w.believed = o.Believed.Compose(o.Scan.Odom.Inverse())
	}
}

func (w *Witness) keep(v view) {
	if len(v.echoes) < leastPatches || len(w.keyframes) > 0 && keyframeApart.covers(w.keyframes[len(w.keyframes)-1].odom, v.odom) {
		return
	}
	w.keyframes = append(w.keyframes[max(0, len(w.keyframes)+1-keyframes):], v)
	if w.state.Lost() || !w.localized { // there is more to go on
		w.searchAt = min(w.searchAt, w.searchedAt+firstPause)
	}
}

// views are the keyframes and the newest scan, in memory of their own.
func (w *Witness) views() []view { return append(slices.Clone(w.keyframes), w.last.view) }
