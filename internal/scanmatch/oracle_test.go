package scanmatch

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
)

// speckled is free floor with single occupied cells, which it lists.
func speckled(t *testing.T, random *rand.Rand, count int) (m *Map, walls []Point) {
	g := Grid{Width: 60 + random.IntN(50), Height: 40 + random.IntN(50), Resolution: 0.05, Origin: grid.At(3, -2, 1)}
	g.Cells = make([]int8, g.Width*g.Height)
	for range count {
		x, y := random.IntN(g.Width), random.IntN(g.Height)
		g.Cells[y*g.Width+x], walls = 100, append(walls, Point{X: float64(x), Y: float64(y)})
	}
	m, err := NewMap(g)
	require.NoError(t, err)
	return m, walls
}

func TestDistancesMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{0, 1, 5, 100} {
		m, walls := speckled(t, random, count)
		for i, c := range m.cells {
			want := float64(mostCounted)
			for _, wall := range walls {
				want = min(want, wall.Distance(Point{X: float64(i % m.width), Y: float64(i / m.width)}))
			}
			if want >= exactWithin {
				want = math.Floor(want)
			}
			if c.distance() != want {
				t.Fatalf("%d walls, cell %d: want %v, got %v", count, i, want, c.distance())
			}
		}
	}
}

func TestLatticeCountsMissesAsAPlainLoopDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	m, _ := speckled(t, random, 60)
	echoes := make([]echo, outlineSize)
	for i := range echoes {
		echoes[i] = echo{Point{X: 4*random.Float64() - 2, Y: 4*random.Float64() - 2}, nearSlack, 1}
	}
	const cellsPerStep = 4
	centre := func(x, y int) Point {
		return Point{X: (float64(x) + 0.5) * cellsPerStep, Y: (float64(y) + 0.5) * cellsPerStep}
	}
	misses := func(x, y int, heading uint8) (count int) {
		turn := transformOf(Pose{Yaw: float64(heading) * headingStep}, 1/latticeStep)
		for _, e := range echoes {
			p := turn.apply(e.Point)
			if distance, _, _ := m.slope(centre(x+int(math.Round(p.X)), y+int(math.Round(p.Y)))); distance > cellsPerStep+1e-6 {
				count++
			}
		}
		return count
	}

	l := m.newLattice(t.Context())
	peaks, _ := l.peaks(t.Context(), echoes, outlineSize, math.MaxInt)
	require.Len(t, peaks, len(l.tiles)*headings)
	for _, p := range sample(peaks, 200) {
		require.Equal(t, misses(int(p.x), int(p.y), p.heading), int(p.misses))
		for i := range tileSide * tileSide {
			if x, y := int(p.x)/tileSide*tileSide+i%tileSide, int(p.y)/tileSide*tileSide+i/tileSide; m.at(centre(x, y).X, centre(x, y).Y).free() {
				require.GreaterOrEqual(t, misses(x, y, p.heading), int(p.misses))
			}
		}
	}
}
