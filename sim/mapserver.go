package sim

import (
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

// PublishMap stands in for map_server, so that RViz and the web view have a floor to show.
func (s *Sim) PublishMap() (ros.Closer, error) {
	publisher, err := ros.NewPublisher(s.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS)
	if err != nil {
		return nil, err
	}
	m := s.Map()
	occupancy := make([]int8, len(m.Cells))
	for i, cell := range m.Cells {
		occupancy[i] = [...]int8{grid.Free: 0, grid.Unknown: -1, grid.Occupied: 100}[cell]
	}
	publisher.Publish(&msgs.OccupancyGrid{
		Header: s.header(s.config.Frames.Global),
		Info: msgs.MapMetaData{
			Resolution: float32(m.Resolution), Width: uint32(m.Width), Height: uint32(m.Height), Origin: msgs.Pose2D(m.Origin.X, m.Origin.Y, 0),
		},
		Data: occupancy,
	})
	return publisher, nil
}
