package scanmatch_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

const degree = math.Pi / 180

// world is a walled floor from (0, 0) to size, with boxes on it.
type world struct {
	size  grid.Point
	boxes []grid.Box
}

func newWorld(width, depth float64, boxes ...grid.Box) world {
	const wall = 0.1
	return world{grid.Point{X: width, Y: depth}, append([]grid.Box{
		grid.NewBox(-wall, -wall, width+wall, 0), grid.NewBox(-wall, depth, width+wall, depth+wall),
		grid.NewBox(-wall, 0, 0, depth), grid.NewBox(width, 0, width+wall, depth),
	}, boxes...)}
}

func box(x, y, width, depth float64) grid.Box { return grid.NewBox(x, y, x+width, y+depth) }

func (w world) with(boxes ...grid.Box) world { return world{w.size, slices.Concat(w.boxes, boxes)} }

// office has no two places alike. The lanes along y = 2, y = 8 and x = 10 are clear.
func office() world {
	return newWorld(24, 14,
		box(0, 4, 4, 0.15), box(5.2, 4, 3, 0.15), box(8.1, 4, 0.15, 2.6), box(12, 3.5, 1.2, 3), box(15, 4.4, 5, 0.8),
		box(3, 0, 0.8, 0.6), box(7, 0, 2, 0.4), box(14, 0, 0.4, 1), box(19, 0, 1.4, 0.8), box(22.6, 4, 1.4, 2),
		box(2, 10, 1.5, 1), box(5.5, 9.4, 0.15, 4.6), box(7.5, 11, 0.6, 0.6), box(12.4, 9.6, 3, 0.15),
		box(15.3, 9.6, 0.15, 4.4), box(18, 10.4, 0.8, 2), box(21, 9.2, 0.5, 0.5), box(2.5, 5.6, 0.5, 0.9))
}

// hall is a place that the office's map does not show.
func hall() world {
	return newWorld(11, 9, box(2, 2, 0.4, 0.4), box(8, 1, 0.3, 3), box(3, 6.5, 2.5, 0.5), box(7, 6, 1, 1), box(0, 4, 1.2, 0.3))
}

// twinRooms has two rooms alike, with doors at x = 4 and x = 14 onto a corridor whose ends differ.
func twinRooms() world {
	w := newWorld(24, 9, box(0, 3, 3.5, 0.15), box(4.5, 3, 9, 0.15), box(14.5, 3, 9.5, 0.15), box(0, 0, 1, 1), box(20, 2.2, 0.6, 0.8))
	for _, x := range []float64{1, 11} {
		w = w.with(box(x, 3, 0.15, 6), box(x+7, 3, 0.15, 6), box(x, 7.5, 1.5, 1.5), box(x+5.5, 5, 1.5, 0.7))
	}
	return w
}

// grid draws the world as a robot maps it: the outside, and the insides of boxes, are unknown.
func (w world) grid(resolution float64) scanmatch.Grid {
	const margin = 1.0
	cell := func(metres float64) int { return int(math.Floor((metres+margin)/resolution + 1e-6)) }
	g := scanmatch.Grid{Width: cell(w.size.X + margin), Height: cell(w.size.Y + margin), Resolution: resolution, Origin: grid.At(-margin, -margin, 0)}
	g.Cells = slices.Repeat([]int8{-1}, g.Width*g.Height)
	paint := func(b grid.Box, inset int, value int8) {
		for y := cell(b.Min.Y) + inset; y <= cell(b.Max.Y)-inset; y++ {
			for x := cell(b.Min.X) + inset; x <= cell(b.Max.X)-inset; x++ {
				g.Cells[y*g.Width+x] = value
			}
		}
	}
	paint(grid.Box{Max: w.size}, 0, 0)
	for _, b := range w.boxes {
		paint(b, 0, 100)
		paint(b, 2, -1)
	}
	return g
}

func newMap(tb testing.TB, g scanmatch.Grid) *scanmatch.Map {
	tb.Helper()
	m, err := scanmatch.NewMap(g)
	require.NoError(tb, err)
	return m
}

func (w world) mapped(tb testing.TB) *scanmatch.Map { return newMap(tb, w.grid(0.05)) }

func (w world) clear(p grid.Point, radius float64) bool {
	return !slices.ContainsFunc(w.boxes, func(b grid.Box) bool { return b.Distance(p) < radius })
}

// scanner is a laser on a robot. Its field of view is negative if it is upside down.
type scanner struct {
	mount grid.Pose
	rays  int
	view  float64
	reach float64
}

var allRound = scanner{rays: 360, view: 2 * math.Pi, reach: 20}

// scan has 1 cm of noise, and leaves odometry at the true pose.
func (s scanner) scan(w world, robot grid.Pose, random *rand.Rand) scanmatch.Scan {
	scan := scanmatch.Scan{Odom: robot, Mount: s.mount, AngleMin: -s.view / 2, AngleIncrement: s.view / float64(s.rays), RangeMax: s.reach}
	from := robot.Compose(s.mount)
	near := make([]grid.Box, 0, len(w.boxes))
	for _, b := range w.boxes {
		if b.Distance(from.Point) < s.reach {
			near = append(near, b)
		}
	}
	scan.Ranges = make([]float32, s.rays)
	for i := range scan.Ranges {
		sin, cos := math.Sincos(from.Yaw + scan.AngleMin + float64(i)*scan.AngleIncrement)
		scan.Ranges[i] = float32(firstHit(near, from.Point, 1/cos, 1/sin) + 0.01*random.NormFloat64())
	}
	return scan
}

func firstHit(boxes []grid.Box, from grid.Point, perX, perY float64) float64 {
	first := math.Inf(1)
	for i := range boxes {
		b := &boxes[i]
		x0, x1, y0, y1 := (b.Min.X-from.X)*perX, (b.Max.X-from.X)*perX, (b.Min.Y-from.Y)*perY, (b.Max.Y-from.Y)*perY
		if perX < 0 {
			x0, x1 = x1, x0
		}
		if perY < 0 {
			y0, y1 = y1, y0
		}
		if x0 > y1 || y0 > x1 {
			continue
		}
		if in := max(x0, y0); in > 0 && in < first {
			first = in
		}
	}
	return first
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 14)) }

func between(random *rand.Rand, low, high float64) float64 { return low + (high-low)*random.Float64() }

func requireNear(tb testing.TB, want, got grid.Pose) {
	tb.Helper()
	require.True(tb, near(want, got, 0.2, 3), "want %v, got %v", want, got)
}

func near(a, b grid.Pose, metres, degrees float64) bool {
	return a.Distance(b.Point) < metres && math.Abs(grid.Wrap(a.Yaw-b.Yaw)) < degrees*degree
}
