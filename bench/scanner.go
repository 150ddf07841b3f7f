//go:build dds

package main

import (
	"fmt"
	"math"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	scanPeriod = 100 * time.Millisecond
	scanRange  = 12.0 // m
)

// readMap returns a map on which the robot can sway a metre each way along x from (0, 0).
func readMap(file string) (*grid.Map, error) {
	if file == "" {
		moved := *grid.Warehouse()
		moved.Origin = grid.Point{X: moved.Origin.X - grid.WarehouseStart.X - 1, Y: moved.Origin.Y - grid.WarehouseStart.Y}
		return &moved, nil
	}
	m, err := grid.Load(file)
	if err == nil && !grid.NewFloor(m).CanDrive(grid.At(-1, 0, 0), 2) {
		err = fmt.Errorf("%s: the robot needs free floor from (-1, 0) to (1, 0)", file)
	}
	return m, err
}

// publishScans publishes the map, and scans that agree with it.
func (r *robot) publishScans(m *grid.Map) {
	maps, err := ros.NewPublisher(r.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS)
	if r.endpoints.Add(maps, err); err != nil {
		return
	}
	maps.Publish(&msgs.OccupancyGrid{
		Header: msgs.Header{FrameID: "map"},
		Info: msgs.MapMetaData{
			Resolution: float32(m.Resolution), Width: uint32(m.Width), Height: uint32(m.Height), Origin: msgs.Pose2D(m.Origin.X, m.Origin.Y, 0),
		},
		Data: m.Occupancy(),
	})
	floor, step := grid.NewFloor(m), 2*math.Pi/float64(r.load.rays)
	scan := msgs.LaserScan{
		Header: msgs.Header{FrameID: "base_link"}, AngleMax: float32(2*math.Pi - step), AngleIncrement: float32(step),
		RangeMin: 0.05, RangeMax: scanRange, Ranges: make([]float32, r.load.rays),
	}
	stream(r, msgs.LaserScanMsg, "scan", scanPeriod, scan, func(m *msgs.LaserScan) {
		m.Header.Stamp = r.node.Now()
		from := grid.Point{X: r.position()}
		for i := range m.Ranges {
			m.Ranges[i] = float32(floor.Range(from, grid.Pose{Yaw: step * float64(i)}.Ahead(1), scanRange))
		}
	})
}
