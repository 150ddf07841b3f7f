package robot

import (
	"fmt"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
)

// maps follows the localizer's map.
type maps struct {
	subscription *ros.Subscription
	bounds       grid.Box
	count        int
	// growing says that the bounds have changed, as they do under SLAM.
	growing    bool
	replacedAt time.Duration

	floor    *scanmatch.Map // nil until one is ready, or if it is unusable
	unusable error
	// next waits while another map is being made ready.
	next      *msgs.OccupancyGrid
	preparing bool

	keepout keepout
}

func (r *Robot) openMaps() {
	ros.Into(&r.endpoints, &r.Localization.maps.subscription)(ros.Subscribe(r.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Prompt, r.receiveMap))
	r.openKeepout()
}

func (r *Robot) receiveMap(message *msgs.OccupancyGrid) {
	m, bounds := &r.Localization.maps, boundsOf(message.Info)
	m.growing = m.growing || m.count > 0 && bounds != m.bounds
	m.bounds, m.count, m.replacedAt = bounds, m.count+1, r.node.Elapsed()
	m.next, *message = new(*message), msgs.OccupancyGrid{} // or the subscription would keep the cells
	r.prepareMap()
}

func boundsOf(info msgs.MapMetaData) grid.Box {
	at, cell := info.Origin.Position, float64(info.Resolution)
	return grid.NewBox(at.X, at.Y, at.X+cell*float64(info.Width), at.Y+cell*float64(info.Height))
}

func (r *Robot) prepareMap() {
	m := &r.Localization.maps
	if m.preparing || m.next == nil {
		return
	}
	message, source, global := m.next, m.subscription, r.GlobalFrame
	m.next, m.preparing = nil, true
	var floor *scanmatch.Map
	var err error
	r.node.Background(func() {
		if frame := strings.TrimPrefix(message.Header.FrameID, "/"); frame != "" && frame != strings.TrimPrefix(global, "/") {
			err = fmt.Errorf("the map is in the frame %.80q, not %q", frame, global)
		} else {
			floor, err = rosinput.Map(message)
		}
	}, func() {
		if m.subscription != source || r.transforms == nil { // it was cleaned up meanwhile
			return
		}
		if err != nil && m.floor != nil {
			r.node.Log.Info("The pose is no longer checked against the map: " + err.Error())
		}
		m.floor, m.unusable, m.preparing = floor, err, false
		r.Localization.scans.use(floor, r.CheckScans)
		r.prepareMap()
	})
}

// OffMap reports whether a point is known to lie outside the global costmap, for good.
func (l *Localization) OffMap(point msgs.Point) bool {
	m := &l.maps
	return l.robot.CostmapIsMap && m.count > 0 && !m.growing && m.bounds.Distance(grid.Point{X: point.X, Y: point.Y}) > 0
}
