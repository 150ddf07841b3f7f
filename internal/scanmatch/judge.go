package scanmatch

// judge brings the state up to the newest scan.
func (w *Witness) judge(v view) Report {
	believed := w.believed.Compose(v.odom)
	if len(v.echoes) >= leastPatches {
		w.confirm(v, believed)
		switch {
		case !w.tracking:
			w.judgeAlone(v, believed)
		case !w.localized:
			w.wanted = w.trackFit.Score < fairScore
		case departure.covers(believed, w.track.Compose(v.odom)):
			w.judgeOnTrack(v, believed)
		default:
			w.judgeOffTrack(v, believed)
		}
	} else if !w.state.Lost() {
		w.state = CannotTell
	}
	return w.describe(v, believed)
}

func (w *Witness) describe(v view, believed Pose) Report {
	r := Report{State: w.state, Odom: v.odom}
	switch {
	case r.State == Agrees && w.localized:
		r.Fit = w.trackFit
	case w.localized:
		r.Fit = w.m.fit(v, believed)
	case r.State == Agrees:
		r.State = CannotTell
	}
	if r.State == CannotTell && w.wanted && (w.pending != nil || w.now >= w.searchAt || w.pause == 0) {
		r.State = Searching
	}
	switch {
	case w.state != Misplaced && w.localized:
	case w.tracking:
		r.Candidates = []Candidate{{w.track.Compose(v.odom), w.trackFit}}
		r.Found = w.trackFit.Score >= fairScore && len(v.echoes) >= leastPatches
	default:
		r.More = w.more
		for _, c := range w.candidates {
			r.Candidates = append(r.Candidates, Candidate{c.Pose.Compose(v.odom), c.Fit})
		}
	}
	return r
}

// startTrack follows a pose from the newest scan on.
func (w *Witness) startTrack(v view, c Candidate) {
	w.track, w.trackFit, w.tracking = c.Pose.Compose(v.odom.Inverse()), c.Fit, true
	w.last.pose, w.last.onMap = c.Pose, true
	w.matched, w.carried, w.candidates, w.more = true, false, nil, false
	w.restartSearches(0)
}

// due limits the dearer checks to a few a second.
func (w *Witness) due() bool {
	if w.now < w.judgeAt {
		return false
	}
	w.judgeAt = w.now + judgeEvery
	return true
}

// judgeOnTrack: the localizer and the witness are of one mind.
func (w *Witness) judgeOnTrack(v view, believed Pose) {
	if w.jumped {
		w.placed = false
	}
	w.jumped, w.wanted, w.refutations = false, false, 0
	if w.trackFit.Score < fairScore && w.due() {
		if own := w.m.check(newEvidence(w.views()), believed); own.Score >= foundScore {
			w.startTrack(v, Candidate{own.Pose, w.m.fit(v, own.Pose)})
			w.judgeAt = w.now + judgeEvery
		}
	}
	w.state = CannotTell
	if w.trackFit.Score >= fairScore {
		w.state = Agrees
	}
}

// judgeOffTrack: the localizer has left the track, and the scans must choose between the two.
func (w *Witness) judgeOffTrack(v view, believed Pose) {
	if !w.due() {
		return
	}
	e := newEvidence(w.views())
	own, rival := w.m.check(e, believed), w.m.place(e, w.track.Compose(v.odom))
	w.wanted = w.jumped && rival.Score < fairScore
	switch {
	case own.Score >= fairScore && (own.Score > rival.Score+clearLead/2 || w.placed && !refutes(rival.Fit, own.Fit)):
		w.startTrack(v, own)
		w.judgeOnTrack(v, believed)
	case refutes(rival.Fit, own.Fit):
		if w.refutations++; w.refutations >= 2 {
			w.state = Misplaced
		} else if !w.state.Lost() {
			w.state = CannotTell
		}
	case !w.state.Lost():
		w.state, w.refutations = CannotTell, 0
	}
}

// judgeAlone: there is no track, so any place on the map may be the true one.
func (w *Witness) judgeAlone(v view, believed Pose) {
	w.wanted = true
	if !w.state.Lost() {
		w.state = CannotTell
	}
	if !w.localized || !w.due() {
		return
	}
	own := w.m.check(newEvidence(w.views()), believed)
	switch {
	case own.Score >= sureScore && (!w.state.Lost() || w.jumped || len(w.candidates) == 0):
		w.startTrack(v, own)
		w.judgeOnTrack(v, believed)
	case !w.carried || w.state.Lost():
	case own.Score >= 0.25:
		w.contradicted, w.carried = w.now, w.now < w.carriedAt+breakLasts
	case w.now >= w.contradicted+lostAfter:
		w.state = Misplaced
		if w.pause > 0 && len(w.candidates) == 0 {
			w.state = NothingFits
		}
	}
}

// confirm takes up the result of a search, as far as a fresh scan bears it out.
func (w *Witness) confirm(v view, believed Pose) {
	s := w.finished
	if s == nil {
		return
	}
	w.finished = nil
	r, fresh, since := s.result, newEvidence([]view{v}), relative(s.odom(), v.odom)
	if r.Verdict == Right {
		w.startTrack(v, w.m.check(fresh, r.Believed.Pose.Compose(since)))
		return
	}
	if len(r.Candidates) == 0 {
		if w.candidates, w.more = nil, false; w.state.Lost() && !w.tracking {
			w.state = NothingFits
		}
		return
	}
	best := w.m.check(fresh, r.Candidates[0].Pose.Compose(since))
	refuted := w.localized && r.Verdict == Wrong && refutes(best.Fit, w.m.check(fresh, believed).Fit)
	if refuted || w.state.Lost() {
		w.state = Misplaced
	}
	if r.Found && best.Score >= fairScore && (refuted || !w.localized) {
		w.startTrack(v, best)
		return
	}
	w.tracking = w.tracking && !refuted
	w.candidates, w.more = r.Candidates, r.More
	for i, c := range w.candidates {
		w.candidates[i].Pose = c.Pose.Compose(s.odom().Inverse())
	}
}
