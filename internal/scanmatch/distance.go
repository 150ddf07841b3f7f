package scanmatch

import "math"

// cell is the notFree flag, and a code for the distance to the nearest surface of a wall: the
// square of the distance in cells up to exactWithin, and whole cells from there on.
type cell uint8

const (
	notFree  cell = 0x80
	occupied cell = 1 // only until the distances are measured

	exactWithin = 8
	mostCounted = 40 // cells; greater distances are stored as this
	codeOffset  = exactWithin*exactWithin - exactWithin
	farthest    = cell(mostCounted + codeOffset)
)

var distances, codes = func() (distances [256]float64, codes [mostCounted*mostCounted + 1]cell) {
	for square := len(codes) - 1; square >= 0; square-- {
		code, distance := cell(square), math.Sqrt(float64(square))
		if distance >= exactWithin {
			code = cell(distance) + codeOffset
		}
		codes[square], distances[code], distances[code|notFree] = code, distance, distance
	}
	return distances, codes
}()

func (c cell) distance() float64 { return distances[c] }

func (c cell) free() bool { return c&notFree == 0 }

// measureDistances replaces the occupied flags by distance codes. The inside of a thick wall is
// no surface, so it ends up like unknown space.
func (m *Map) measureDistances() {
	vertical := m.verticalDistances()
	squares := make([]int32, m.width)
	for y := range m.height {
		column := vertical[y*m.width:][:m.width]
		for x, rows := range column {
			squares[x] = int32(rows) * int32(rows)
		}
		for x, rows := range column {
			if rows < mostCounted {
				spread(squares, column, x, 1)
				spread(squares, column, x, -1)
			}
		}
		row := m.cells[y*m.width:][:m.width]
		for x, square := range squares {
			row[x] = row[x]&notFree | codes[square]
		}
	}
}

// spread offers the nearest wall of column x to the cells on one side, up to a column whose own
// wall is as near, and so is nearer to all cells beyond.
func spread(squares []int32, vertical []uint8, x, step int) {
	own := int32(vertical[x])
	for across, to := int32(1), x+step; to >= 0 && to < len(squares) && int32(vertical[to]) > own; across, to = across+1, to+step {
		square := own*own + across*across
		if square >= mostCounted*mostCounted {
			return
		}
		squares[to] = min(squares[to], square)
	}
}

// verticalDistances is how many rows each cell lies from the nearest surface in its column.
func (m *Map) verticalDistances() []uint8 {
	vertical := make([]uint8, len(m.cells))
	for i, c := range m.cells {
		switch {
		case c&occupied != 0 && !m.insideWall(i):
		case i < m.width:
			vertical[i] = mostCounted
		default:
			vertical[i] = min(vertical[i-m.width]+1, mostCounted)
		}
	}
	for i := len(vertical) - m.width - 1; i >= 0; i-- {
		vertical[i] = min(vertical[i], vertical[i+m.width]+1)
	}
	return vertical
}

func (m *Map) insideWall(i int) bool {
	x := i % m.width
	return x > 0 && x < m.width-1 && i >= m.width && i+m.width < len(m.cells) &&
		m.cells[i-1]&m.cells[i+1]&m.cells[i-m.width]&m.cells[i+m.width]&occupied != 0
}
