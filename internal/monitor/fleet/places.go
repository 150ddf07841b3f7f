package fleet

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"btnav/internal/monitor/record"
)

const mostPlaces = 5

// Place is a spot of about 3 m by 3 m.
type Place struct {
	Near  record.Point `json:"near"`
	Goals int          `json:"goals"`
}

// cell is a square metre.
type cell [2]float64

// places finds the busiest spots, each time among the points that are left.
func places(points []record.Point) []Place {
	cells := map[cell][]record.Point{}
	for _, p := range points {
		c := cell{math.Floor(p[0]), math.Floor(p[1])}
		cells[c] = append(cells[c], p)
	}
	found := []Place{}
	for len(cells) > 0 && len(found) < mostPlaces {
		crowd := func(c cell) (count int) {
			for _, near := range c.around() {
				count += len(cells[near])
			}
			return count
		}
		busiest := slices.MaxFunc(slices.Collect(maps.Keys(cells)), func(a, b cell) int {
			return cmp.Or(crowd(a)-crowd(b), slices.Compare(b[:], a[:]))
		})
		var sum record.Point
		var count int
		for _, c := range busiest.around() {
			for _, p := range cells[c] {
				sum, count = record.Point{sum[0] + p[0], sum[1] + p[1]}, count+1
			}
			delete(cells, c)
		}
		if middle := rounded(record.Point{sum[0] / float64(count), sum[1] / float64(count)}); middle != nil {
			found = append(found, Place{Near: *middle, Goals: count})
		}
	}
	return found
}

func (c cell) around() (cells [9]cell) {
	for i := range cells {
		cells[i] = cell{c[0] + float64(i%3-1), c[1] + float64(i/3-1)}
	}
	return cells
}
