package scanmatch

import (
	"context"
	"time"
)

// Search is a search of the map that a Witness wants done. It shares nothing with the witness
// that either of them changes.
type Search struct {
	m     *Map
	views []view

	evidence *evidence
	found    findings
	done     bool
}

// Run may be called on any goroutine, once. It returns soon after the context ends.
func (s *Search) Run(ctx context.Context) {
	s.evidence = newEvidence(s.views)
	s.found = s.m.search(ctx, s.evidence)
	s.done = ctx.Err() == nil
}

// The pause after a search doubles from the first to the last while searches settle nothing.
const firstPause, lastPause = time.Second, 30 * time.Second

// searches paces a witness's searches.
type searches struct {
	wanted   bool
	pending  *Search // handed out, and not yet back
	finished *Search // for the next scan to confirm
	count    int     // finished since the last restart
	empty    bool    // the last one found no pose
	lastAt   time.Duration
	nextAt   time.Duration
}

// restart forgets the searches so far, whose scans no longer count.
func (s *searches) restart(nextAt time.Duration) { *s = searches{wanted: s.wanted, nextAt: nextAt} }

// hurry ends a long pause, since the scans show something new.
func (s *searches) hurry() { s.nextAt = min(s.nextAt, s.lastAt+firstPause) }

func (s *searches) due(now time.Duration) bool {
	return s.wanted && s.pending == nil && s.finished == nil && now >= s.nextAt
}

func (s *searches) finish(search *Search, now time.Duration) {
	if search == nil || search != s.pending {
		return
	}
	if s.pending = nil; search.done {
		s.finished, s.lastAt, s.nextAt = search, now, now+min(firstPause<<min(s.count, 8), lastPause)
		s.count++
	}
}
