package web

import (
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
	Name       string
	Player     *story.Player
	Map        *record.Map
	MapVersion int
	// Whole, for a recording, has played all of it, and From is when its first goal began.
	Whole *story.Player
	From  time.Duration
}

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
	r := &replay{recording: recording, view: View{Name: name, Whole: &story.Player{}, Map: floor}}
	r.view.Whole.Play(recording)
	if floor == nil {
		r.view.Map = r.view.Whole.Map
	}
	if episodes := r.view.Whole.Episodes; len(episodes) > 0 {
		r.view.From = episodes[0].From
	}
	return r
}

func (r *replay) View(_ context.Context, at time.Duration) (*View, error) {
	at = min(max(at, r.view.From), r.view.Whole.At)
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
