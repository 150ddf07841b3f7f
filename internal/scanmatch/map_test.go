package scanmatch_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

func TestMapsPastALimitAreRefused(t *testing.T) {
	one := []int8{0}
	for want, g := range map[string]scanmatch.Grid{
		"0 by 0 cells":         {Resolution: 0.05},
		"9000 by 9000 cells":   {Width: 9000, Height: 9000, Resolution: 0.05},
		"has data for 1":       {Width: 2, Height: 2, Resolution: 0.05, Cells: one},
		"resolution is 0 m":    {Width: 1, Height: 1, Cells: one},
		"resolution is NaN m":  {Width: 1, Height: 1, Resolution: math.NaN(), Cells: one},
		"resolution is 1 m":    {Width: 1, Height: 1, Resolution: 1, Cells: one},
		"spans 1025 by 1025 m": {Width: 4100, Height: 4100, Resolution: 0.25, Cells: make([]int8, 4100*4100)},
		"spans 6000 by 0 m":    {Width: 60000, Height: 1, Resolution: 0.1, Cells: make([]int8, 60000)},
		"is not finite":        {Width: 1, Height: 1, Resolution: 0.05, Cells: one, Origin: grid.At(math.Inf(1), 0, 0)},
	} {
		_, err := scanmatch.NewMap(g)
		assert.ErrorContains(t, err, want)
	}
}

func TestWitnessHoldsOneByteForEachCellBetweenSearches(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	const scansAndSlack = 200 << 10
	w := building(2000)
	g := w.grid(0.05)
	before := heap()
	r := newRobot(t, newMap(t, g), w, freePose(w, seeded(1)))
	r.unlocalized = true
	r.stand(10 * r.period)
	assert.Positive(t, r.searches)
	assert.Less(t, heap()-before, len(g.Cells)+scansAndSlack)
	runtime.KeepAlive(r)
	runtime.KeepAlive(g)
}

func TestOnlyKnownFloorIsFree(t *testing.T) {
	g := newWorld(6, 4, box(4, 1, 1, 1)).grid(0.05)
	g.Cells[cellIndex(g, grid.Point{X: 1.02, Y: 3.02})] = -1
	g.Cells[cellIndex(g, grid.Point{X: 0.52, Y: 0.52})] = 50
	g.Origin = grid.At(10, 20, math.Pi/2).Compose(g.Origin)
	m, at := newMap(t, g), func(x, y, yaw float64) grid.Pose { return grid.At(10, 20, math.Pi/2).Compose(grid.At(x, y, yaw)) }

	assert.True(t, m.Free(at(2, 2, 0).Point))
	for name, p := range map[string]grid.Pose{
		"wall": at(4.02, 1.5, 0), "inside a box": at(4.5, 1.5, 0), "unknown": at(1.02, 3.02, 0), "half occupied": at(0.52, 0.52, 0),
		"off the map": at(-5, 2, 0), "NaN": at(math.NaN(), 0, 0),
	} {
		assert.False(t, m.Free(p.Point), name)
		assert.False(t, m.FreeDisc(p.Point, 0.1), name)
	}
	assert.True(t, m.FreeDisc(at(3.5, 1.5, 0).Point, 0.45))
	assert.False(t, m.FreeDisc(at(3.5, 1.5, 0).Point, 0.51))

	long := []grid.Point{{X: 0.6, Y: 0.2}, {X: -0.2, Y: 0.2}, {X: -0.2, Y: -0.2}, {X: 0.6, Y: -0.2}}
	assert.False(t, m.FreeFootprint(at(3.5, 1.5, 0), long, 0))
	assert.True(t, m.FreeFootprint(at(3.5, 1.5, math.Pi), long, 0.25))
	assert.False(t, m.FreeFootprint(at(3.5, 1.5, math.Pi), long, 0.35))
	assert.False(t, m.FreeFootprint(at(0.9, 3, 0), long, 0), "an unknown cell under the middle")
	assert.False(t, m.FreeFootprint(at(2, 2, 0), nil, 0))
}
