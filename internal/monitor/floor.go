package monitor

import (
	"image"
	"math"
	"sync"
	"time"

	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/ros"
)

// watchedFor is how long after it was last asked for the map stays subscribed to.
const watchedFor = 5 * time.Second

// mapWatch follows the topic map while a browser or a recording wants it.
type mapWatch struct {
	node         *ros.Node
	subscription *ros.Subscription
	expiry       *ros.Timer
	floor        func() *record.Map
}

// latest is nil until a map has come. What it returns draws the map, once, on any goroutine.
func (w *mapWatch) latest() func() *record.Map {
	if w.expiry == nil {
		w.subscribe()
	}
	if w.expiry.After(watchedFor); w.subscription != nil {
		w.subscription.Drain()
	}
	return w.floor
}

func (w *mapWatch) subscribe() {
	var err error
	w.subscription, err = ros.Subscribe(w.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Stream, func(message *msgs.OccupancyGrid) {
		grid := *message
		message.Data = nil // taking the cells spares copying them
		w.floor = sync.OnceValue(func() *record.Map { return picture(&grid) })
	})
	if err != nil {
		w.node.Log.Warn("The web view and recordings have no map: " + err.Error())
	}
	w.expiry = w.node.NewTimer(func() {
		if w.subscription != nil {
			w.subscription.Close()
		}
		*w = mapWatch{node: w.node}
	})
}

// picture draws a grid in map_saver's greys. It returns nil for one that makes no sense.
func picture(grid *msgs.OccupancyGrid) *record.Map {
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
