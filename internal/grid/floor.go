package grid

import (
	"math"
	"slices"
)

// RobotRadius is how near the robot's centre can come to an obstacle.
const RobotRadius = 0.2

// Floor is a map and the obstacles that have been put on it.
type Floor struct {
	Map *Map

	obstacles []Box
	clearance []millimetres
	searches  map[int]*search // by goal cell
	tiles     int             // held by all searches
}

// NewFloor returns a map's floor with nothing on it.
func NewFloor(m *Map) *Floor {
	return &Floor{Map: m, clearance: m.clearance, searches: map[int]*search{}}
}

// Obstacles lists what has been put on the floor.
func (f *Floor) Obstacles() []Box { return f.obstacles }

// AddObstacle blocks a box.
func (f *Floor) AddObstacle(box Box) {
	if len(f.obstacles) == 0 {
		f.clearance = slices.Clone(f.clearance)
	}
	f.obstacles = append(f.obstacles, box)
	f.Map.eachCellNear(box, horizon, func(cell int, centre Point) {
		// Half a cell less, so that a box thinner than a cell still occupies one.
		gap := min(max(box.Distance(centre)-f.Map.Resolution/2, 0), horizon)
		f.clearance[cell] = min(f.clearance[cell], millimetres(gap*1000))
	})
	f.forgetSearches()
}

// ClearObstacles leaves only what the map shows.
func (f *Floor) ClearObstacles() { *f = *NewFloor(f.Map) }

// Clearance is the distance to the nearest obstacle, up to 2 m. Off the map it is 0.
func (f *Floor) Clearance(p Point) float64 {
	cell, inside := f.Map.cellAt(p)
	if !inside {
		return 0
	}
	return float64(f.clearance[cell]) / 1000
}

// Fits reports whether the robot can stand at a point.
func (f *Floor) Fits(p Point) bool { return f.Clearance(p) >= RobotRadius }

// CanDrive reports whether the robot can go straight for a distance, backward if it is negative.
// One that already touches something may move away from it, or along it.
func (f *Floor) CanDrive(from Pose, distance float64) bool {
	needed := max(min(RobotRadius, f.Clearance(from.Point)), 0.001)
	steps := math.Ceil(math.Abs(distance) / f.Map.Resolution)
	for step := 1.0; step <= steps; step++ {
		if f.Clearance(from.Ahead(distance*step/steps)) < needed {
			return false
		}
	}
	return true
}

// Range is how far a ray goes before it hits something; +Inf if it does not within limit.
func (f *Floor) Range(ray Pose, limit float64) float64 {
	sin, cos := math.Sincos(ray.Yaw)
	for reach := 0.0; reach <= limit; {
		cell, inside := f.Map.cellAt(Point{ray.X + reach*cos, ray.Y + reach*sin})
		if !inside {
			break
		}
		if f.clearance[cell] == 0 {
			return reach
		}
		// The clearance is that of the cell's centre, and a little overstated.
		reach += max(0.9*float64(f.clearance[cell])/1000-1.5*f.Map.Resolution, f.Map.Resolution/4)
	}
	return math.Inf(1)
}
