package recorder

import (
	"slices"
	"time"

	"btnav/navigator"
)

// calmAfter is how long without trouble ends the file of a goal that goes on. Otherwise the healthy
// hours of an endless mission would push every other recording off the disk.
const calmAfter = 5 * time.Minute

// episode is a goal, and those that replace it within seconds.
type episode struct {
	chunk   int // the one that opens it
	at      time.Duration
	excerpt *Excerpt // while it is troubled
	savedTo int      // the last chunk of its previous excerpt
}

// Excerpt is a stretch of the tape that is worth a file. It grows until it has a Reason.
type Excerpt struct {
	// Reason is one word for how it ended.
	Reason string

	recorder   *Recorder
	episode    *episode
	troubledAt time.Duration
	final      Clip
}

// Everything is all that is in memory, as an excerpt that has ended.
func (r *Recorder) Everything() *Excerpt { return &Excerpt{Reason: "requested", final: r.Clip()} }

// Clip is the excerpt so far.
func (e *Excerpt) Clip() Clip {
	if e.Reason != "" {
		return e.final
	}
	r := e.recorder
	r.catchUp(r.env.Node.Elapsed())
	r.release()
	// A later excerpt of an episode repeats only the opening, which says what the goal was.
	return Clip{chunks: slices.DeleteFunc(r.tape.since(e.episode.chunk), func(c chunk) bool {
		return c.number > e.episode.chunk && c.number < e.episode.savedTo
	})}
}

// Split ends the excerpt of a goal that goes on. Further trouble begins another.
func (e *Excerpt) Split() { e.end(0, "continued") }

// end does nothing to a nil excerpt, or to one that has ended.
func (e *Excerpt) end(subject int, reason string) {
	if e == nil || e.Reason != "" {
		return
	}
	e.final = e.Clip()
	e.final.subject, e.Reason = subject, reason
	e.episode.excerpt, e.episode.savedTo = nil, e.recorder.tape.last().number
	e.recorder.Save(e)
}

func (r *Recorder) troubled(episode *episode, now time.Duration) {
	if r.Save == nil {
		return
	}
	if episode.excerpt == nil {
		episode.excerpt = &Excerpt{recorder: r, episode: episode}
		r.Save(episode.excerpt)
	}
	episode.excerpt.troubledAt = now
}

func (r *Recorder) weighMode(now time.Duration) {
	switch mode, excerpt := r.nav.Mode(), r.episode.excerpt; {
	case len(r.open) == 0:
	case mode == navigator.ModeRecovering || mode == navigator.ModeLost || mode == navigator.ModeSurviving:
		r.troubled(r.episode, now)
	case excerpt != nil && now-excerpt.troubledAt >= calmAfter:
		excerpt.Split()
	}
}
