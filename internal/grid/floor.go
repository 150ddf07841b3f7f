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

// SetMap puts another map under the obstacles.
func (f *Floor) SetMap(m *Map) {
	obstacles := f.obstacles
	*f = *NewFloor(m)
	for _, box := range obstacles {
		f.AddObstacle(box)
	}
}

// Clearance is the distance to the nearest obstacle, up to 2 m. Off the map it is 0.
func (f *Floor) Clearance(p Point) float64 {
	cell, inside := f.Map.cellAt(p)
	if !inside {
		return 0
	}
	return f.ClearanceOf(cell)
}

// ClearanceOf is Clearance for a cell, by its index in the map's Cells.
func (f *Floor) ClearanceOf(cell int) float64 { return float64(f.clearance[cell]) / 1000 }

// SurelyClear is a distance from a point within which there is no obstacle. Clearance is that of
// the cell's centre, and a little overstated.
func (f *Floor) SurelyClear(p Point) float64 { return 0.9*f.Clearance(p) - 1.5*f.Map.Resolution }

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

// Range is how far a ray goes along a unit vector before it hits something; +Inf if it does not
// within limit. It strides through the open, and goes from cell to cell near an obstacle.
func (f *Floor) Range(from, direction Point, limit float64) float64 {
	const justInside = 1e-6
	m := f.Map
	// All lengths are in cells.
	x0, y0 := (from.X-m.Origin.X)/m.Resolution, (from.Y-m.Origin.Y)/m.Resolution
	width, height, stride := float64(m.Width), float64(m.Height), 0.9/1000/m.Resolution
	perX, perY := 1/math.Abs(direction.X), 1/math.Abs(direction.Y)
	for reach, farthest := 0.0, limit/m.Resolution; reach <= farthest; {
		x, y := x0+reach*direction.X, y0+reach*direction.Y
		if !(x >= 0 && x < width && y >= 0 && y < height) {
			break
		}
		column, row := int(x), int(y)
		clearance := f.clearance[row*m.Width+column]
		if clearance == 0 {
			return reach * m.Resolution
		}
		step := stride*float64(clearance) - 1.5
		if step < 1 {
			toX, toY := x-float64(column), y-float64(row)
			if direction.X >= 0 {
				toX = 1 - toX
			}
			if direction.Y >= 0 {
				toY = 1 - toY
			}
			step = min((toX+justInside)*perX, (toY+justInside)*perY)
		}
		reach += step
	}
	return math.Inf(1)
}
