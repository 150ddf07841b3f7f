package monitor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
	"btnav/ros"
)

// lookPeriod is the least time between two looks at the navigator, however many browsers ask.
const lookPeriod = 50 * time.Millisecond

// live is the web view's source for a running navigator. All that the node's goroutine does for
// it is to hand over the tape; a request's own goroutine plays it.
type live struct {
	view     web.View
	node     *ros.Node
	look     func() look // on the node's goroutine
	answer   chan look   // nil unless a look is under way
	lookedAt time.Time
	cursor   recorder.Cursor
}

type look struct {
	clip  recorder.Clip
	floor func() *record.Map // may be nil
}

// Live is the navigator as a source for one web view.
func (m *Monitor) Live() web.Source {
	return &live{
		node: m.node, view: web.View{Name: m.node.FullName(), Player: &story.Player{}},
		look: func() look { return look{clip: m.Clip(), floor: m.maps.latest()} },
	}
}

func (l *live) View(ctx context.Context, _ time.Duration) (*web.View, error) {
	if l.answer == nil {
		if time.Since(l.lookedAt) < lookPeriod {
			return &l.view, nil
		}
		answer := make(chan look, 1)
		l.answer = answer
		l.node.Post(func() { answer <- l.look() })
	}
	select {
	case seen := <-l.answer:
		l.answer, l.lookedAt = nil, time.Now()
		l.view.Player.Play(seen.clip.Frames(&l.cursor))
		if seen.floor != nil {
			l.view.Map = cmp.Or(seen.floor(), l.view.Map)
		}
		return &l.view, nil
	case <-ctx.Done():
		return nil, errors.New("the navigator does not answer")
	}
}
