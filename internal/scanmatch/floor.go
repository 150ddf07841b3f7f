package scanmatch

import "math"

// Free reports whether the map knows a point to be free floor.
func (m *Map) Free(p Point) bool {
	p = m.toCells(Pose{}).apply(p)
	return m.at(p.X, p.Y).free()
}

// FreeDisc reports whether all of a disc lies on floor known to be free.
func (m *Map) FreeDisc(centre Point, radius float64) bool {
	return m.FreeFootprint(Pose{Point: centre}, []Point{{}}, radius)
}

// FreeFootprint reports whether a polygon, given in the frame of a robot at a pose, lies on floor
// known to be free, with a margin all round. It may ask for a third of a cell more than that.
func (m *Map) FreeFootprint(pose Pose, outline []Point, margin float64) bool {
	toCells := m.toCells(pose)
	corners := make([]Point, len(outline))
	low, high := Point{X: math.Inf(1), Y: math.Inf(1)}, Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for i, corner := range outline {
		p := toCells.apply(corner)
		corners[i] = p
		low, high = Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	margin = max(margin, 0) / m.resolution
	onMap := low.X-margin >= 0 && low.Y-margin >= 0 && high.X+margin < float64(m.width) && high.Y+margin < float64(m.height)
	if !onMap || len(outline) == 0 {
		return false
	}
	for y := int(low.Y - margin); y <= int(high.Y+margin); y++ {
		for x := int(low.X - margin); x <= int(high.X+margin); x++ {
			centre := Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			if !m.cells[y*m.width+x].free() && distanceToPolygon(centre, corners) <= margin+math.Sqrt2/2 {
				return false
			}
		}
	}
	return true
}

// distanceToPolygon is 0 for a point inside.
func distanceToPolygon(p Point, corners []Point) float64 {
	nearest, inside := math.Inf(1), false
	a := corners[len(corners)-1]
	for _, b := range corners {
		dx, dy := b.X-a.X, b.Y-a.Y
		along := 0.0
		if a != b {
			along = min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/(dx*dx+dy*dy), 0), 1)
		}
		nearest = min(nearest, p.Distance(Point{X: a.X + along*dx, Y: a.Y + along*dy}))
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/dy*dx {
			inside = !inside
		}
		a = b
	}
	if inside {
		return 0
	}
	return nearest
}
