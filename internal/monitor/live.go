package monitor

import (
	"context"
	"errors"
	"image"
	"math"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// lookPeriod is the least time between two looks at the navigator, however many browsers ask.
	lookPeriod = 50 * time.Millisecond
	// watchedFor is how long after its last request a browser counts as attached.
	watchedFor = 5 * time.Second
)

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
	clip recorder.Clip
	grid *msgs.OccupancyGrid // if a new one has come
}

// Live is the navigator as a source for one web view. With no floor, that is taken from the
// topic map while a browser is attached.
func (m *Monitor) Live(floor *record.Map) web.Source {
	l := &live{node: m.node, view: web.View{Name: m.node.FullName(), Player: &story.Player{}, Map: floor}}
	l.look = func() look {
		if floor != nil {
			return look{clip: m.Clip()}
		}
		return look{clip: m.Clip(), grid: m.mapWatch.take(m.node)}
	}
	return l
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
		if floor := picture(seen.grid); floor != nil {
			l.view.Map = floor
			l.view.MapVersion++
		}
		return &l.view, nil
	case <-ctx.Done():
		return nil, errors.New("the navigator does not answer")
	}
}

// mapWatch subscribes to the map, and lets go of it when nobody has asked for a while.
type mapWatch struct {
	subscription *ros.Subscription
	expiry       *ros.Timer
	grid         *msgs.OccupancyGrid
}

func (w *mapWatch) take(node *ros.Node) (grid *msgs.OccupancyGrid) {
	if w.expiry == nil {
		var err error
		w.subscription, err = ros.Subscribe(node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Stream, func(grid *msgs.OccupancyGrid) {
			w.grid, grid.Data = new(*grid), nil // taking the cells spares copying them
		})
		if err != nil {
			node.Log.Warn("The web view has no map: " + err.Error())
		}
		w.expiry = node.NewTimer(func() {
			if w.subscription != nil {
				w.subscription.Close()
			}
			*w = mapWatch{}
		})
	}
	if w.expiry.After(watchedFor); w.subscription != nil {
		w.subscription.Drain()
	}
	grid, w.grid = w.grid, nil
	return grid
}

// picture draws a grid in map_saver's greys. It returns nil for one that makes no sense.
func picture(grid *msgs.OccupancyGrid) *record.Map {
	if grid == nil {
		return nil
	}
	info := grid.Info
	origin := record.Pose{info.Origin.Position.X, info.Origin.Position.Y, info.Origin.Orientation.Yaw()}
	finite := math.Abs(origin[0])+math.Abs(origin[1])+math.Abs(origin[2])+float64(info.Resolution) < math.Inf(1)
	if len(grid.Data) == 0 || uint64(info.Width)*uint64(info.Height) != uint64(len(grid.Data)) || !finite || info.Resolution <= 0 {
		return nil
	}
	const free, unknown = 254, 205
	width, height := int(info.Width), int(info.Height)
	grey := image.NewGray(image.Rect(0, 0, width, height))
	for y := range height {
		line := grey.Pix[(height-1-y)*width:]
		for x, occupancy := range grid.Data[y*width:][:width] {
			if line[x] = unknown; occupancy >= 0 {
				line[x] = uint8(free - free*min(int(occupancy), 100)/100)
			}
		}
	}
	return record.NewMap(grey, float64(info.Resolution), origin)
}
