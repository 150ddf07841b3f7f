package web

import (
	"cmp"
	"context"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

// Source is a navigator or a recording. A server makes one call at a time.
type Source interface {
	// View is the state at a time of a recording, or the present one. It holds until the next call.
	View(ctx context.Context, at time.Duration) (*View, error)
}

// View is what the page shows.
type View struct {
	Name   string
	Player *story.Player
	Map    *record.Map
	// Whole, for a recording, has played all of it.
	Whole *story.Player
	marks []story.Line
}

const (
	// mostReplayed is how many lines of a recording's timeline are kept.
	mostReplayed = 200_000
	// mostMarks is how many failures are marked on the slider.
	mostMarks = 200
)

// replay is a recording, played up to whichever time is asked for.
type replay struct {
	view      View
	recording record.Recording
	reader    *record.Reader
	next      record.Record
	nextAt    time.Duration
}

// Replay is the Source for a recording. floor, if given, stands in for the recording's own map.
func Replay(name string, recording record.Recording, floor *record.Map) Source {
	whole := &story.Player{Keep: mostReplayed}
	var failures []story.Line
	whole.Narrate = func(line story.Line) {
		if line.Tone == "bad" && len(failures) < mostReplayed {
			failures = append(failures, line)
		}
	}
	whole.Play(recording)
	view := View{Name: name, Whole: whole, Map: cmp.Or(floor, whole.Map)}
	apart := (whole.At - whole.Began).Seconds() / mostMarks
	for _, line := range failures {
		if n := len(view.marks); n == 0 || line.At-view.marks[n-1].At > apart {
			view.marks = append(view.marks, line)
		}
	}
	return &replay{recording: recording, view: view}
}

func (r *replay) View(_ context.Context, at time.Duration) (*View, error) {
	at = min(max(at, r.view.Whole.Began), r.view.Whole.At)
	if r.view.Player == nil || at < r.view.Player.At {
		r.view.Player, r.reader = &story.Player{}, record.NewReader(r.recording)
		r.nextAt, r.next = r.reader.Next()
	}
	for ; r.next != nil && r.nextAt <= at; r.nextAt, r.next = r.reader.Next() {
		r.view.Player.Apply(r.nextAt, r.next)
	}
	r.view.Player.At = at
	return &r.view, nil
}
