package scanmatch_test

import (
	"bufio"
	"compress/gzip"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/sharedtest"
)

var buildings = []string{"intel", "csail", "freiburg-079", "aces", "fhw", "infinite-corridor"}

// readLog returns the scans of a CARMEN log, with the true pose as their odometry.
func readLog(t *testing.T, building string) (scans []scanmatch.Scan) {
	file, err := os.Open(sharedtest.Path(t, "places/"+building+".log.gz"))
	require.NoError(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)
	lines := bufio.NewScanner(text)
	for lines.Scan() {
		if !strings.HasPrefix(lines.Text(), "FLASER") {
			continue
		}
		words := strings.Fields(lines.Text())
		number := func(i int) float64 {
			value, err := strconv.ParseFloat(words[i], 64)
			if err != nil {
				t.Fatal(err)
			}
			return value
		}
		rays := int(number(1))
		scan := scanmatch.Scan{
			Odom:     grid.At(number(rays+2), number(rays+3), number(rays+4)),
			AngleMin: -math.Pi / 2, AngleIncrement: math.Pi / float64(rays/2*2), RangeMin: 0.05, RangeMax: 25,
		}
		for i := range rays {
			scan.Ranges = append(scan.Ranges, float32(number(i+2)))
		}
		scans = append(scans, scan)
	}
	require.NoError(t, lines.Err())
	return scans
}

// split leaves the scans to draw a map from, which are every other one of those 0.4 m or 0.4 rad
// apart, and all the rest.
func split(scans []scanmatch.Scan) (mapping, route []scanmatch.Scan) {
	apart, last := 0, grid.At(math.Inf(1), 0, 0)
	for _, scan := range scans {
		if !near(scan.Odom, last, 0.4, 0.4/degree) {
			if apart, last = apart+1, scan.Odom; apart%2 == 1 {
				mapping = append(mapping, scan)
				continue
			}
		}
		route = append(route, scan)
	}
	return mapping, route
}

const logResolution = 0.05

func cellIndex(g scanmatch.Grid, p grid.Point) int {
	return int((p.Y-g.Origin.Y)/g.Resolution)*g.Width + int((p.X-g.Origin.X)/g.Resolution)
}

// drawMap makes a cell a wall if a quarter of the rays that reach it end in it.
func drawMap(scans []scanmatch.Scan) scanmatch.Grid {
	eachRay := func(visit func(ray grid.Pose, length float64)) {
		for _, scan := range scans {
			for i, length := range scan.Ranges {
				if float64(length) > scan.RangeMin && float64(length) < scan.RangeMax {
					visit(grid.Pose{Point: scan.Odom.Point, Yaw: scan.Odom.Yaw + scan.AngleMin + float64(i)*scan.AngleIncrement}, float64(length))
				}
			}
		}
	}
	low, high := scans[0].Odom.Point, scans[0].Odom.Point
	eachRay(func(ray grid.Pose, length float64) {
		p := ray.Ahead(length)
		low, high = grid.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, grid.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	})
	g := scanmatch.Grid{
		Width: int((high.X - low.X + 4) / logResolution), Height: int((high.Y - low.Y + 4) / logResolution),
		Resolution: logResolution, Origin: grid.At(low.X-2, low.Y-2, 0),
	}
	counts := make([]struct{ ends, passes uint16 }, g.Width*g.Height)
	eachRay(func(ray grid.Pose, length float64) {
		sin, cos := math.Sincos(ray.Yaw)
		for along := 0.0; along < length-2*logResolution; along += logResolution {
			counts[cellIndex(g, grid.Point{X: ray.X + along*cos, Y: ray.Y + along*sin})].passes++
		}
		counts[cellIndex(g, ray.Ahead(length))].ends++
	})
	g.Cells = make([]int8, len(counts))
	for i, count := range counts {
		if count.ends+count.passes == 0 {
			g.Cells[i] = -1
		} else if 3*count.ends >= count.passes {
			g.Cells[i] = 100
		}
	}
	return g
}

// outdated lacks a fifth of the walls, and shows a pallet that is gone on every 10 m² beside the route.
func outdated(g scanmatch.Grid, route []scanmatch.Scan, random *rand.Rand) scanmatch.Grid {
	const block, palletWidth, palletDepth = 30, 24, 16
	current, missing := g.Cells, map[[2]int]bool{}
	g.Cells = slices.Clone(current)
	for i, occupancy := range current {
		x, y := i%g.Width, i/g.Width
		if key := [2]int{x / block, y / block}; occupancy == 100 {
			if _, decided := missing[key]; !decided {
				missing[key] = random.Float64() < 0.2
			}
			if missing[key] {
				g.Cells[i] = 0
			}
		}
		if occupancy != 0 || random.Float64() > logResolution*logResolution/10 {
			continue
		}
		centre := grid.Point{X: g.Origin.X + float64(x+palletWidth/2)*logResolution, Y: g.Origin.Y + float64(y+palletDepth/2)*logResolution}
		if slices.ContainsFunc(route, func(s scanmatch.Scan) bool { return s.Odom.Distance(centre) < 0.8 }) {
			continue
		}
		for v := 0; v <= palletDepth; v++ {
			for u := 0; u <= palletWidth; u++ {
				switch at := i + v*g.Width + u; {
				case current[at] != 0:
				case u%palletWidth == 0 || v%palletDepth == 0:
					g.Cells[at] = 100
				default:
					g.Cells[at] = -1
				}
			}
		}
	}
	return g
}

// crowded has people and carts within 3 m hide a third to a half of the view.
func crowded(scan scanmatch.Scan, random *rand.Rand) scanmatch.Scan {
	open := scan.Ranges
	scan.Ranges = slices.Clone(open)
	toHide := int(between(random, 1./3, 1./2) * float64(len(open)))
	for tries := 0; toHide > 0 && tries < 200; tries++ {
		middle, distance := random.IntN(len(open)), between(random, 0.6, 3)
		half := int(math.Atan(between(random, 0.15, 0.4)/distance) / math.Abs(scan.AngleIncrement))
		for i := max(0, middle-half); i <= min(len(open)-1, middle+half); i++ {
			if float64(scan.Ranges[i]) > distance {
				if scan.Ranges[i] == open[i] {
					toHide--
				}
				scan.Ranges[i] = float32(distance + 0.03*random.NormFloat64())
			}
		}
	}
	return scan
}
