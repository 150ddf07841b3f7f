//go:build linux

package interop

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
)

// mapVariable names a second map for the trials, such as one of a real building.
const mapVariable = "BTNAV_TRIALS_MAP"

// site draws places on a map from a seed, so that every navigator gets the same trials.
type site struct {
	*grid.Floor
	file   string
	random *rand.Rand
	// drawn is the part of the floor that goals keep to, if the robot's map is not yet whole.
	drawn *grid.Box
}

func onEachMap(t *testing.T, run func(t *testing.T, file string)) {
	t.Run("Depot", func(t *testing.T) { run(t, depot(t, "depot")) })
	t.Run("Building", func(t *testing.T) {
		if os.Getenv(mapVariable) == "" {
			t.Skipf("set %s to a map's YAML file", mapVariable)
		}
		run(t, os.Getenv(mapVariable))
	})
}

func newSite(t *testing.T, file string, seed uint64) *site {
	floor, err := grid.Load(file)
	require.NoError(t, err)
	return &site{Floor: grid.NewFloor(floor), file: file, random: rand.New(rand.NewPCG(seed, 0))}
}

func (s *site) between(least, most float64) float64 { return least + (most-least)*s.random.Float64() }

// roomy reports whether there is mapped free floor all round a point.
func (s *site) roomy(p grid.Point, radius float64) bool {
	for yaw := 0.0; yaw < 2*math.Pi; yaw += math.Pi / 4 {
		if s.Map.CellAt(grid.Pose{Point: p, Yaw: yaw}.Ahead(radius)) != grid.Free {
			return false
		}
	}
	return s.Clearance(p) >= radius
}

// anywhere is a pose from which the robot can drive some way.
func (s *site) anywhere() grid.Pose {
	for bounds := s.Map.Bounds(); ; {
		if pose := grid.At(s.between(bounds.Min.X, bounds.Max.X), s.between(bounds.Min.Y, bounds.Max.Y), 0); s.roomy(pose.Point, 1) {
			return pose
		}
	}
}

// route is a way of about some length to a pose with any heading, through no tight place.
func (s *site) route(from grid.Point, least, most float64) (grid.Pose, []grid.Point) {
	for {
		end := grid.Pose{Point: grid.Pose{Point: from, Yaw: s.between(-math.Pi, math.Pi)}.Ahead(s.between(least, most)), Yaw: s.between(-math.Pi, math.Pi)}
		if !s.roomy(end.Point, 0.6) || s.drawn != nil && s.drawn.Distance(end.Point) > 0 {
			continue
		}
		path, err := s.Plan(nil, from, end.Point)
		length := 0.0
		for i := 1; i < len(path); i++ {
			length += path[i].Distance(path[i-1])
		}
		if err == nil && length <= 1.2*most && !slices.ContainsFunc(path, func(p grid.Point) bool { return !s.roomy(p, 0.45) }) {
			return end, path
		}
	}
}

func (s *site) near(from grid.Point, least, most float64) grid.Pose {
	end, _ := s.route(from, least, most)
	return end
}
