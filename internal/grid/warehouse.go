package grid

import "sync"

// Where a run on the built-in map starts, and a goal at its far end.
var (
	WarehouseStart = At(2, 2, 0)
	WarehouseGoal  = At(21.5, 11.5, 1.57)
)

// Warehouse is the built-in map: a hall of 24 m by 14 m with its lower left corner at (0, 0).
var Warehouse = sync.OnceValue(func() *Map {
	const resolution, margin = 0.05, 0.5
	m := &Map{Width: 500, Height: 300, Resolution: resolution, Origin: Point{-margin, -margin}}
	m.Cells = make([]Cell, m.Width*m.Height)
	paint := func(kind Cell, box Box, radius float64) {
		m.eachCellNear(box, radius, func(cell int, centre Point) {
			if box.Distance(centre) <= radius {
				m.Cells[cell] = kind
			}
		})
	}
	block := func(x, y, width, depth float64) { paint(Occupied, NewBox(x, y, x+width, y+depth), 0) }
	round := func(x, y, radius float64) { paint(Occupied, NewBox(x, y, x, y), radius) }

	paint(Unknown, m.Bounds(), 0)
	block(-0.2, -0.2, 24.4, 14.4)
	paint(Free, NewBox(0, 0, 24, 14), 0)

	// Three rows of racks, cut by a cross aisle.
	for _, y := range []float64{4.6, 7.8, 11} {
		for _, x := range []float64{6.5, 8.1, 9.7, 13.3, 14.9, 16.5} {
			block(x, y, 1.5, 1.1)
		}
	}
	// An office with a door and a desk.
	block(0, 9, 2.4, 0.15)
	block(3.7, 9, 0.8, 0.15)
	block(4.35, 9, 0.15, 5)
	block(0.7, 12.3, 2.2, 0.9)
	// Chargers along the west wall.
	for _, y := range []float64{1.6, 3.1, 4.6} {
		block(0, y, 0.35, 0.8)
	}
	// Pallets by the south wall, and a packing line in the east.
	for _, x := range []float64{7, 8.6, 10.2, 14.5, 16.1} {
		block(x, 0.4, 1.2, 0.8)
	}
	block(20.5, 1.6, 3.5, 0.7)
	block(20.5, 1.6, 0.7, 3.6)
	// Pillars and drums.
	round(4.4, 6, 0.25)
	round(20.6, 8.2, 0.25)
	round(23.4, 6.6, 0.3)
	round(23.4, 7.3, 0.3)
	round(22.8, 6.95, 0.3)

	m.measureClearance()
	return m
})
