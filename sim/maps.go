package sim

import (
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

// The topics of the keep-out filter in Nav2's sample file.
const (
	filterInfoTopic = "keepout_costmap_filter_info"
	filterMaskTopic = "keepout_filter_mask"
)

// The values of an OccupancyGrid's cells.
const (
	unknownValue, inscribedValue, occupiedValue = -1, 99, 100
)

// grids stands in for map_server, the keep-out filter's two servers, and the global costmap's publisher.
type grids struct {
	static, mask, costmap latchedGrid
	redrawn               int
}

// latchedGrid is drawn only once someone subscribes.
type latchedGrid struct {
	publisher *ros.Publisher[msgs.OccupancyGrid]
	draw      func(cells []int8)
	sent      bool
}

func (s *Sim) openMaps() {
	open := func(g *latchedGrid, topic string, draw func([]int8)) {
		ros.Into(&s.endpoints, &g.publisher)(ros.NewPublisher(s.node, msgs.OccupancyGridMsg, topic, ros.LatchedQoS))
		g.draw = draw
	}
	if !s.config.NoMap {
		open(&s.maps.static, "map", s.drawMap)
	}
	if !s.config.BaseOnly {
		open(&s.maps.costmap, "global_costmap/costmap", s.drawCostmap)
	}
	if len(s.config.Keepout) == 0 {
		return
	}
	open(&s.maps.mask, filterMaskTopic, s.drawMask)
	topic := declare(s.section("global_costmap/global_costmap"), "keepout_filter.filter_info_topic", filterInfoTopic)
	info, err := ros.NewPublisher(s.node, msgs.CostmapFilterInfoMsg, topic, ros.LatchedQoS)
	if s.endpoints.Add(info, err); err == nil {
		info.Publish(&msgs.CostmapFilterInfo{Header: s.header(""), FilterMaskTopic: filterMaskTopic, Multiplier: 1})
	}
}

// RepublishMap sends the map with one corner cell changed, as a SLAM node does every few seconds.
func (s *Sim) RepublishMap() { s.maps.static.sent, s.maps.redrawn = false, s.maps.redrawn+1 }

func (s *Sim) publishMaps() {
	for _, g := range []*latchedGrid{&s.maps.static, &s.maps.mask, &s.maps.costmap} {
		if g.sent || g.publisher == nil || !g.publisher.Matched() {
			continue
		}
		m := s.config.Map
		message := msgs.OccupancyGrid{
			Header: s.header(s.config.Frames.Global),
			Info: msgs.MapMetaData{
				Resolution: float32(m.Resolution), Width: uint32(m.Width), Height: uint32(m.Height), Origin: msgs.Pose2D(m.Origin.X, m.Origin.Y, 0),
			},
			Data: make([]int8, len(m.Cells)),
		}
		g.draw(message.Data)
		g.publisher.Publish(&message)
		g.sent = true
	}
}

func (s *Sim) drawMap(cells []int8) {
	if copy(cells, s.config.Map.Occupancy()); s.maps.redrawn > 0 {
		cells[0] = int8(occupiedValue/2 + s.maps.redrawn%2)
	}
}

func (s *Sim) drawMask(cells []int8) {
	for _, zone := range s.config.Keepout {
		s.config.Map.EachCellIn(zone, func(cell int) { cells[cell] = occupiedValue })
	}
}

// drawCostmap inflates obstacles by the robot's radius, and no farther.
func (s *Sim) drawCostmap(cells []int8) {
	s.drawMap(cells)
	for i := range cells {
		if clearance := s.costmap.ClearanceOf(i); clearance == 0 {
			cells[i] = occupiedValue
		} else if clearance < grid.RobotRadius {
			cells[i] = inscribedValue
		}
	}
}
