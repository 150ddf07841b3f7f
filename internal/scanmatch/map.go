package scanmatch

import (
	"fmt"
)

const (
	// MostCells is the size of the largest map: 400 m by 400 m at 5 cm.
	MostCells = 64_000_000
	// MostArea is the largest area that a map may span, in square metres.
	MostArea = 1_000_000
	// LongestSide is the greatest width or height of a map, in metres.
	LongestSide = 5000
	// CoarsestResolution is the largest cell, in metres. A coarser map shows too little.
	CoarsestResolution = 0.25

	// Finer maps are merged into cells of about this size, which is as exact as scans and maps are.
	usefulResolution = 0.05
	// The occupancies that map_saver takes for free and for occupied.
	mostFree, leastOccupied = 25, 65
)

// Grid is an occupancy grid as in nav_msgs/OccupancyGrid.
type Grid struct {
	Width, Height int
	Resolution    float64 // metres per cell
	Origin        Pose    // the outer corner of the first cell
	Cells         []int8  // row by row: 0 is free, 100 is occupied and -1 is unknown
}

// Map is a grid made ready for matching. It holds at most one byte for each of the grid's cells.
type Map struct {
	width, height int
	resolution    float64
	origin        Pose
	cells         []cell
}

// NewMap keeps nothing of the grid. It takes about 7 ms for a million cells.
func NewMap(g Grid) (*Map, error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	merged := max(1, int(min(usefulResolution/g.Resolution+0.01, MostCells)))
	m := &Map{
		width: (g.Width + merged - 1) / merged, height: (g.Height + merged - 1) / merged,
		resolution: g.Resolution * float64(merged), origin: g.Origin,
	}
	m.cells = make([]cell, m.width*m.height)
	for y := range g.Height {
		row := m.cells[y/merged*m.width:][:m.width]
		for x, occupancy := range g.Cells[y*g.Width:][:g.Width] {
			if occupancy >= leastOccupied {
				row[x/merged] |= notFree | occupied
			} else if occupancy < 0 || occupancy > mostFree {
				row[x/merged] |= notFree
			}
		}
	}
	m.measureDistances()
	return m, nil
}

func (g Grid) check() error {
	width, height := float64(g.Width)*g.Resolution, float64(g.Height)*g.Resolution
	switch {
	case g.Width < 1 || g.Height < 1 || g.Width > MostCells/g.Height:
		return fmt.Errorf("the map has %d by %d cells; scans are matched to maps of 1 to %d", g.Width, g.Height, MostCells)
	case len(g.Cells) != g.Width*g.Height:
		return fmt.Errorf("the map is %d by %d cells, but has data for %d", g.Width, g.Height, len(g.Cells))
	case !(g.Resolution > 0 && g.Resolution <= CoarsestResolution):
		return fmt.Errorf("the map's resolution is %g m; it must be above 0 and at most %g m to match scans", g.Resolution, CoarsestResolution)
	case width*height > MostArea || max(width, height) > LongestSide:
		return fmt.Errorf("the map spans %.0f by %.0f m; scans are matched to at most %d m², and %d m a side", width, height, MostArea, LongestSide)
	case !finite(g.Origin):
		return fmt.Errorf("the map's origin %v is not finite", g.Origin)
	}
	return nil
}

// toCells takes points from the frame of a pose on the map to the grid, in cells.
func (m *Map) toCells(pose Pose) transform {
	return transformOf(relative(m.origin, pose), 1/m.resolution)
}

// at takes a position in cells. What lies off the map is unknown.
func (m *Map) at(x, y float64) cell {
	if !(x >= 0 && y >= 0 && x < float64(m.width) && y < float64(m.height)) {
		return notFree | farthest
	}
	return m.cells[int(y)*m.width+int(x)]
}

// slope is the distance to the nearest wall, in cells, and its gradient.
func (m *Map) slope(p Point) (distance, dx, dy float64) {
	x, y := p.X-0.5, p.Y-0.5
	if !(x >= 0 && y >= 0 && x < float64(m.width-1) && y < float64(m.height-1)) {
		return m.slopeOutside(p)
	}
	column, row := int(x), int(y)
	u, v, i := x-float64(column), y-float64(row), row*m.width+column
	a, b := m.cells[i].distance(), m.cells[i+1].distance()
	c, d := m.cells[i+m.width].distance(), m.cells[i+m.width+1].distance()
	low, high := a+(b-a)*u, c+(d-c)*u
	return low + (high-low)*v, (b-a)*(1-v) + (d-c)*v, high - low
}

// slopeOutside goes by the nearest cell of the edge, since many maps are cropped at their outer walls.
func (m *Map) slopeOutside(p Point) (distance, dx, dy float64) {
	edge := Point{X: min(max(p.X, 0.5), float64(m.width)-0.5), Y: min(max(p.Y, 0.5), float64(m.height)-0.5)}
	distance, outside := m.at(edge.X, edge.Y).distance(), p.Distance(edge)
	if !(outside > 0 && outside < mostCounted) {
		return max(distance, min(outside, mostCounted)), 0, 0
	}
	return distance + outside, (p.X - edge.X) / outside, (p.Y - edge.Y) / outside
}

// crossesWall reports whether a ray, given in cells, goes into a wall and then gets further than
// depth from it. One that only grazes the wall that it ends on does not.
func (m *Map) crossesWall(from, to Point, depth float64) bool {
	length := from.Distance(to)
	dx, dy := (to.X-from.X)/length, (to.Y-from.Y)/length
	entered := false
	for along := 0.0; along < length; {
		distance := m.at(from.X+along*dx, from.Y+along*dy).distance()
		switch {
		case distance == 0:
			entered = true
		case entered && distance > depth:
			return true
		}
		along += max(distance-1, 0.8)
	}
	return false
}
