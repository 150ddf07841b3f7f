package scanmatch

import (
	"slices"
	"time"
)

const (
	judgeEvery = 300 * time.Millisecond // for the checks that take all keyframes
	// trackLead is by how much the track must fit better to refute the believed pose. It is less
	// than for a pose from a search, which is the luckiest of many.
	trackLead = 0.08
	// freshLoss is how much worse a search's best pose may fit the next scan, and be confirmed.
	freshLoss = 0.15

	// After a break, the robot is lost without waiting for a search if the scans begin to
	// contradict the believed pose within breakLasts, and keep on for lostAfter.
	breakLasts, lostAfter = time.Second, time.Second

	mostFruitless = 2 // searches that settle nothing, before it takes strongScore to move the robot
	strongScore   = 0.85
)

// judge brings the state up to the newest scan.
func (w *Witness) judge(v view) {
	believed := w.believed.Compose(v.odom)
	w.confirm(v, believed)
	switch {
	case w.track == nil:
		w.judgeAlone(v, believed)
	case !w.localized:
		w.doubt()
	case w.track.holds(believed, v.odom):
		w.judgeOnTrack(v, believed)
	default:
		w.judgeOffTrack(v, believed)
	}
	t := w.track
	w.searches.wanted = t == nil || t.fit.Score < fairScore && w.jumped || t.fit.Score < goodScore && t.loose > departure.metres
}

// doubt does not undo a loss: only a pose that fits does.
func (w *Witness) doubt() {
	if !w.state.Lost() {
		w.state = CannotTell
	}
}

func (w *Witness) lose(state State) { w.state, w.jumped = state, false }

func (w *Witness) due() bool {
	if w.now < w.judgeAt {
		return false
	}
	w.judgeAt = w.now + judgeEvery
	return true
}

func (w *Witness) startTrack(v view, pose Pose) {
	w.track = w.m.newTrack(v, pose)
	w.last.pose, w.last.onMap = pose, true
	w.earlier.set(w.last)
	w.matched, w.carried, w.candidates, w.more = true, false, nil, false
	w.searches.restart(w.searches.lastAt)
}

// accept makes a pose beside the believed one the track.
func (w *Witness) accept(v view, pose Pose) {
	w.startTrack(v, pose)
	w.track.notePull(w.believed.Compose(v.odom).Point, pose.Point)
	w.agree()
}

func (w *Witness) agree() {
	w.state, w.jumped, w.refutations = Agrees, false, 0
	if w.track.fit.Score < fairScore {
		w.state = CannotTell
	}
}

// judgeOnTrack: the believed pose is on the track. If the track no longer fits the map, the localizer may
// have done better.
func (w *Witness) judgeOnTrack(v view, believed Pose) {
	if w.track.fit.Score < fairScore && w.due() {
		if own := w.m.check(newEvidence([]view{v}), believed); own.Score >= goodScore {
			old := w.track
			w.startTrack(v, own.Pose)
			w.track.pull, w.track.loose = old.pull, min(old.loose, w.track.loose)
			w.track.notePull(old.at(v.odom).Point, own.Pose.Point)
		}
	}
	w.agree()
}

// judgeOffTrack: the localizer has left the track, and the scans must choose between the two.
func (w *Witness) judgeOffTrack(v view, believed Pose) {
	w.doubt()
	if !w.due() {
		return
	}
	e := newEvidence(w.views())
	own, rival := w.m.check(e, believed), w.m.place(e, w.track.at(v.odom))
	switch {
	case rival.Score >= fairScore && w.m.lead(rival, own) >= trackLead:
		if w.refutations++; w.refutations >= 2 {
			w.state = Misplaced
		}
	case own.Score >= fairScore && (own.Score >= rival.Score+trackLead || w.now < w.placedUntil):
		w.accept(v, own.Pose)
	default:
		w.refutations = 0
	}
}

// judgeAlone: there is no track, so it may take a search to tell.
func (w *Witness) judgeAlone(v view, believed Pose) {
	w.doubt()
	if !w.localized || !w.due() {
		return
	}
	own := w.m.check(newEvidence(w.views()), believed)
	switch {
	case own.Score >= sureScore && (w.jumped || w.state != Misplaced),
		w.carried && !w.state.Lost() && own.Score >= max(w.scoreBefore, goodScore): // it was only the view that changed
		w.accept(v, own.Pose)
	case w.state.Lost() && w.jumped && w.now < w.placedUntil:
		w.state, w.carried = CannotTell, false // an operator's pose stands until the scans refute it
	case !w.carried || w.state.Lost():
	case !contradicts(own.Fit) || own.Score > w.scoreBefore-poorScore:
		w.contradictedAt, w.carried = w.now, w.now < w.carriedAt+breakLasts
	case w.now >= w.contradictedAt+lostAfter:
		if w.lose(Misplaced); w.searches.empty {
			w.state = NothingFits
		}
		w.searches.hurry()
	}
}

// contradicts reports whether a fit is worse than a crowd or a ramp would make it.
func contradicts(f Fit) bool { return f.Score < poorScore && (f.Through >= 0.1 || f.Hit < 0.15) }

// confirm takes up the result of a search, as far as a fresh scan bears it out.
func (w *Witness) confirm(v view, believed Pose) {
	s := w.searches.finished
	if s == nil {
		return
	}
	w.searches.finished = nil
	then := s.evidence.outline.odom
	r := w.weigh(s)
	if w.searches.empty = len(r.Candidates) == 0; w.searches.empty {
		if w.candidates, w.more = nil, false; w.state.Lost() && w.track == nil {
			// The robot may have been carried once more, without causing a break.
			w.state, w.keyframes = NothingFits, []view{v}
		}
		return
	}
	fresh, since := newEvidence([]view{v}), relative(then, v.odom)
	if r.Verdict == Right && (w.jumped || !w.state.Lost()) {
		w.accept(v, w.m.check(fresh, r.Believed.Pose.Compose(since)).Pose)
		return
	}
	best := w.m.check(fresh, r.Candidates[0].Pose.Compose(since))
	confirmed := best.Score >= max(fairScore, r.Candidates[0].Score-freshLoss)
	if w.localized {
		refuted := r.Verdict == Wrong && confirmed && w.m.lead(best, w.m.check(fresh, believed)) >= trackLead
		if !refuted && !w.state.Lost() {
			return
		}
		w.lose(Misplaced)
	}
	if w.track = nil; r.clear && confirmed {
		w.startTrack(v, best.Pose)
		return
	}
	w.candidates, w.more = r.Candidates, r.More
	for i, c := range w.candidates {
		w.candidates[i].Pose = c.Pose.Compose(then.Inverse())
	}
}

// weigh decides as Locate does, among the poses that the robot's past allows.
func (w *Witness) weigh(s *Search) Result {
	then, found := s.evidence.outline.odom, s.found
	if w.track != nil && !w.jumped {
		reach, tracked := tolerance{w.track.loose, departure.radians}, w.track.at(then)
		found.poses = slices.DeleteFunc(found.poses, func(c Candidate) bool { return !reach.covers(c.Pose, tracked) })
	}
	var believed *Pose
	if w.localized {
		believed = new(w.believed.Compose(then))
	}
	r := w.m.decide(s.evidence, believed, found, w.matched && w.track == nil)
	if len(r.Candidates) > 0 && r.Verdict != Right && r.Candidates[0].Score < w.leastRival(r) {
		return Result{}
	}
	// A robot may well start where the furniture has been moved, and a far look-alike fits better.
	if r.Verdict == Wrong && !w.matched && r.Believed.Score >= fairScore && !slip.covers(r.Candidates[0].Pose, r.Believed.Pose) {
		r.Verdict = Unsure
	}
	return r
}

// leastRival is the score that it takes to move the robot. It is higher where the map may not show
// what the scanner sees at all, since some pose would fit by chance sooner or later.
func (w *Witness) leastRival(r Result) float64 {
	switch {
	case len(w.candidates) > 0:
		return fairScore
	case w.searches.count > mostFruitless, !w.matched && !r.clear, w.track != nil && !w.jumped:
		return strongScore
	}
	return goodScore
}
