// Package grid is the simulator's floor: occupancy maps, the free space on them and paths across it.
package grid

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// Cell is what a map knows of one square.
type Cell uint8

// The kinds of cell. Unknown ones can be driven on, as in Nav2's sample configuration.
const (
	Free Cell = iota
	Unknown
	Occupied
)

// Map is an occupancy grid. It never changes, so any number of simulators may share one.
type Map struct {
	Width, Height int
	Resolution    float64 // metres per cell
	Origin        Point   // the lower left corner
	Cells         []Cell  // row by row, from the origin

	clearance []millimetres
}

type millimetres = uint16

// horizon is the clearance beyond which nothing cares how far the nearest obstacle is.
const horizon = 2.0

// NewMap returns a map of open floor.
func NewMap(bounds Box, resolution float64) *Map {
	cells := func(metres float64) int { return int(math.Round(metres / resolution)) }
	m := &Map{Width: cells(bounds.Max.X - bounds.Min.X), Height: cells(bounds.Max.Y - bounds.Min.Y), Resolution: resolution, Origin: bounds.Min}
	m.Cells = make([]Cell, m.Width*m.Height)
	m.measureClearance()
	return m
}

// cellAt returns the index of the cell that holds a point; NaN is off the map.
func (m *Map) cellAt(p Point) (int, bool) {
	x, y := (p.X-m.Origin.X)/m.Resolution, (p.Y-m.Origin.Y)/m.Resolution
	if x >= 0 && x < float64(m.Width) && y >= 0 && y < float64(m.Height) {
		return int(y)*m.Width + int(x), true
	}
	return 0, false
}

func (m *Map) centre(x, y int) Point {
	return Point{m.Origin.X + (float64(x)+0.5)*m.Resolution, m.Origin.Y + (float64(y)+0.5)*m.Resolution}
}

// Bounds is the area that the map covers.
func (m *Map) Bounds() Box {
	return Box{m.Origin, Point{m.Origin.X + float64(m.Width)*m.Resolution, m.Origin.Y + float64(m.Height)*m.Resolution}}
}

// CheckStart says why a robot cannot be put down at a pose.
func (m *Map) CheckStart(start Pose) error {
	cell, inside := m.cellAt(start.Point)
	switch bounds := m.Bounds(); {
	case !inside || math.IsNaN(Wrap(start.Yaw)):
		return fmt.Errorf("the start %v is off the map, which spans x %.2f to %.2f and y %.2f to %.2f",
			start, bounds.Min.X, bounds.Max.X, bounds.Min.Y, bounds.Max.Y)
	case m.Cells[cell] == Occupied:
		return fmt.Errorf("the start %v is inside an obstacle", start)
	}
	return nil
}

// Contains reports whether a point is on the map.
func (m *Map) Contains(p Point) bool {
	_, inside := m.cellAt(p)
	return inside
}

// CellAt is what the map knows of a point; off the map, nothing.
func (m *Map) CellAt(p Point) Cell {
	if cell, inside := m.cellAt(p); inside {
		return m.Cells[cell]
	}
	return Unknown
}

// Painted returns a map on which every cell that one of the boxes touches is of one kind.
func (m *Map) Painted(kind Cell, boxes ...Box) *Map {
	if len(boxes) == 0 {
		return m
	}
	painted := *m
	painted.Cells = slices.Clone(m.Cells)
	for _, box := range boxes {
		m.EachCellIn(box, func(cell int) { painted.Cells[cell] = kind })
	}
	painted.measureClearance()
	return &painted
}

// EachCellIn visits the cells that a box touches, by their index in Cells.
func (m *Map) EachCellIn(box Box, visit func(cell int)) {
	m.eachCellNear(box, 0, func(cell int, centre Point) {
		if box.Distance(centre) < m.Resolution*math.Sqrt2/2 {
			visit(cell)
		}
	})
}

// Image draws the map in map_saver's greys, with +y up.
func (m *Map) Image() *image.Gray {
	greys := [...]uint8{Free: 254, Unknown: 205, Occupied: 0}
	picture := image.NewGray(image.Rect(0, 0, m.Width, m.Height))
	for i, cell := range m.Cells {
		picture.Pix[(m.Height-1-i/m.Width)*m.Width+i%m.Width] = greys[cell]
	}
	return picture
}

// eachCellNear visits the cells whose centres may be within margin of a box.
func (m *Map) eachCellNear(box Box, margin float64, visit func(cell int, centre Point)) {
	clamp := func(metres float64, cells int) int { return int(min(max(metres/m.Resolution, 0), float64(cells-1))) }
	left, right := clamp(box.Min.X-margin-m.Origin.X, m.Width), clamp(box.Max.X+margin-m.Origin.X, m.Width)
	bottom, top := clamp(box.Min.Y-margin-m.Origin.Y, m.Height), clamp(box.Max.Y+margin-m.Origin.Y, m.Height)
	for y := bottom; y <= top; y++ {
		for x := left; x <= right; x++ {
			visit(y*m.Width+x, m.centre(x, y))
		}
	}
}

// measureClearance is a two-pass chamfer transform; it overstates a distance by at most 8%.
func (m *Map) measureClearance() {
	straight, diagonal := millimetres(m.Resolution*1000+0.5), millimetres(m.Resolution*1000*math.Sqrt2+0.5)
	m.clearance = make([]millimetres, len(m.Cells))
	for i, cell := range m.Cells {
		if cell != Occupied {
			m.clearance[i] = horizon * 1000
		}
	}
	last := m.Width - 1
	sweep := func(y, previous, x, step int) {
		row, before := m.clearance[y*m.Width:][:m.Width], m.clearance[previous*m.Width:][:m.Width]
		for nearest := row[x]; x >= 0 && x <= last; x += step {
			nearest = min(row[x], min(nearest, before[x])+straight, min(before[max(x-1, 0)], before[min(x+1, last)])+diagonal)
			row[x] = nearest
		}
	}
	for y := range m.Height {
		sweep(y, max(y-1, 0), 0, 1)
	}
	for y := m.Height - 1; y >= 0; y-- {
		sweep(y, min(y+1, m.Height-1), last, -1)
	}
}
