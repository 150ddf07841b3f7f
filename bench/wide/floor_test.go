package wide_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
)

// hall is a walled floor, twice as long as it is wide, with pallets strewn over all but a lane along y = 2.
func hall(area float64) *grid.Map {
	width := math.Sqrt(area / 2)
	length, random := 2*width, rand.New(rand.NewPCG(1, 1))
	boxes := []grid.Box{grid.NewBox(0, 0, length, 0.1), grid.NewBox(0, width-0.1, length, width), grid.NewBox(0, 0, 0.1, width), grid.NewBox(length-0.1, 0, length, width)}
	for range int(area / 15) {
		x, y := random.Float64()*length, 3.5+random.Float64()*(width-3.5)
		boxes = append(boxes, grid.NewBox(x, y, x+0.2+1.5*random.Float64(), y+0.2+1.5*random.Float64()))
	}
	return grid.NewMap(grid.NewBox(0, 0, length, width), 0.05).Painted(grid.Occupied, boxes...)
}

func mapFile(b *testing.B, m *grid.Map) string {
	var picture bytes.Buffer
	require.NoError(b, png.Encode(&picture, m.Image()))
	return write(b, "map.yaml", fmt.Appendf(nil, "{image: %q, resolution: %g, origin: [0, 0, 0]}", write(b, "map.png", picture.Bytes()), m.Resolution))
}

// caseFile has three scans from the middle of the floor, as the robot turns.
func caseFile(b *testing.B, m *grid.Map, rays int) string {
	floor, at := grid.NewFloor(m), grid.Point{X: m.Bounds().Max.X / 2, Y: m.Bounds().Max.Y / 2}
	for floor.Clearance(at) < 0.5 {
		at.X += 0.1
	}
	var scans []string
	step := 2 * math.Pi / float64(rays)
	for _, yaw := range []float64{0, 0.3, 0.6} {
		ranges := make([]float64, rays)
		for i := range ranges {
			sin, cos := math.Sincos(yaw + float64(i)*step)
			ranges[i] = min(floor.Range(at, grid.Point{X: cos, Y: sin}, 20), 21)
		}
		list, err := json.Marshal(ranges)
		require.NoError(b, err)
		scans = append(scans, fmt.Sprintf(`{"odom": [0, 0, %g], "angle_min": 0, "angle_increment": %g, "range_max": 20, "ranges": %s}`, yaw, step, list))
	}
	return write(b, "cases.jsonl", []byte(`{"scans": [`+strings.Join(scans, ", ")+"]}\n"))
}

func forEachFloor(b *testing.B, run func(b *testing.B, m *grid.Map, rays int)) {
	for _, area := range []float64{200, 2000, 100_000} {
		for _, rays := range []int{180, 3600} {
			b.Run(fmt.Sprintf("%.0fm2/%dRays", area, rays), func(b *testing.B) { run(b, hall(area), rays) })
		}
	}
}

// BenchmarkLocate includes reading the map.
func BenchmarkLocate(b *testing.B) {
	forEachFloor(b, func(b *testing.B, m *grid.Map, rays int) {
		require.Contains(b, timeCommand(b, "locate", "--json", "--map", mapFile(b, m), caseFile(b, m, rays)), `"found"`)
	})
}

// BenchmarkCheckedDrive is `test` of a 10 m drive, with the pose checked against the map and without.
func BenchmarkCheckedDrive(b *testing.B) {
	forEachFloor(b, func(b *testing.B, m *grid.Map, rays int) {
		file := mapFile(b, m)
		for _, check := range []bool{true, false} {
			b.Run(fmt.Sprint(check), func(b *testing.B) {
				timeScenario(b, fmt.Sprintf("{map: %q, lidar: {rays: %d}, params: {check_localization: %t}, start: [2, 2], goal: [12, 2], expect: {result: succeeded}}", file, rays, check))
			})
		}
	})
}

// BenchmarkLongRoute is `test` of a route with a pose every 2 m.
func BenchmarkLongRoute(b *testing.B) {
	file := mapFile(b, grid.NewMap(grid.NewBox(0, 0, 405, 4), 0.05))
	for _, metres := range []int{40, 400} {
		b.Run(fmt.Sprint(metres, "m"), func(b *testing.B) {
			var poses []string
			for x := 4; x <= metres+2; x += 2 {
				poses = append(poses, fmt.Sprintf("[%d, 2]", x))
			}
			timeScenario(b, fmt.Sprintf("{map: %q, start: [2, 2], timeout: 2000, goals: [%s], expect: {result: succeeded}}", file, strings.Join(poses, ", ")))
		})
	}
}
