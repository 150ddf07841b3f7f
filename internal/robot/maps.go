package robot

import (
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

// maps follows the localizer's map.
type maps struct {
	bounds grid.Box
	count  int
	// growing says that the bounds have changed, as they do under SLAM.
	growing bool
}

func (r *Robot) openMaps() {
	r.endpoints.Add(ros.Subscribe(r.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Prompt, r.receiveMap))
}

func (r *Robot) receiveMap(message *msgs.OccupancyGrid) {
	m, info := &r.Localization.maps, message.Info
	at, cell := info.Origin.Position, float64(info.Resolution)
	bounds := grid.NewBox(at.X, at.Y, at.X+cell*float64(info.Width), at.Y+cell*float64(info.Height))
	m.growing = m.growing || m.count > 0 && bounds != m.bounds
	m.bounds, m.count = bounds, m.count+1
	*message = msgs.OccupancyGrid{} // or the subscription would keep the cells
}

// OffMap reports whether a point is known to lie outside the global costmap, for good.
func (l *Localization) OffMap(point msgs.Point) bool {
	m := &l.maps
	return l.robot.CostmapIsMap && m.count > 0 && !m.growing && m.bounds.Distance(grid.Point{X: point.X, Y: point.Y}) > 0
}
