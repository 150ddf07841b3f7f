package scanmatch_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

var replaySeeds = flag.Int("replays", 0, "replay every log whole with this many seeds, instead of a slice of one")

// wander moves a healthy localizer's error on, and keeps it within 0.35 m and 4°.
func wander(offset grid.Pose, driven float64, random *rand.Rand) grid.Pose {
	step := min(math.Sqrt(driven), 1)
	offset.X, offset.Y = offset.X+step*between(random, -0.15, 0.15), offset.Y+step*between(random, -0.15, 0.15)
	scale := min(1, 0.35/offset.Distance(grid.Point{}))
	return grid.At(offset.X*scale, offset.Y*scale, min(max(offset.Yaw+step*between(random, -2, 2)*degree, -4*degree), 4*degree))
}

// replay feeds a witness a route with a right pose, and odometry that errs by 2% and 0.6° a metre.
// It returns the first scan at which the robot would have stopped or sent a pose, or -1.
func replay(w *watch, route []scanmatch.Scan, crowd bool, random *rand.Rand) int {
	var odom, offset grid.Pose
	truth := route[0].Odom
	for i, scan := range route {
		motion := truth.Inverse().Compose(scan.Odom)
		driven, scale := motion.Distance(grid.Point{}), 1+0.02*random.NormFloat64()
		odom = odom.Compose(grid.At(motion.X*scale, motion.Y*scale, motion.Yaw+0.01*math.Sqrt(driven)*random.NormFloat64()))
		truth, offset = scan.Odom, wander(offset, driven, random)
		if scan.Odom = odom; crowd {
			scan = crowded(scan, random)
		}
		took := time.Duration(max(0.1, driven/0.5, math.Abs(motion.Yaw)) * float64(time.Second))
		w.observe(took, scanmatch.Observation{Scan: scan, Believed: grid.At(truth.X+offset.X, truth.Y+offset.Y, truth.Yaw+offset.Yaw), Localized: true})
		if w.everLost || w.everFound {
			return i
		}
	}
	return -1
}

func TestRealLogsWithARightPoseNeverStopTheRobot(t *testing.T) {
	names := buildings
	if *replaySeeds == 0 {
		names = []string{"aces"}
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			mapping, route := split(readLog(t, name))
			drawn := drawMap(mapping)
			current := newMap(t, drawn)
			for seed := range max(*replaySeeds, 1) {
				random := seeded(seed)
				old := newMap(t, outdated(drawn, route, random))
				if *replaySeeds == 0 {
					route = route[:80]
				}
				for _, c := range []struct {
					name  string
					m     *scanmatch.Map
					crowd bool
				}{{"plain", current, false}, {"crowds", current, true}, {"outdated", old, false}, {"both", old, true}} {
					w := newWatch(t, c.m)
					assert.Equal(t, -1, replay(w, route, c.crowd, random), "%s, seed %d: %+v", c.name, seed, w.Report())
					assert.Greater(t, w.agreements, len(route)/10, "%s, seed %d", c.name, seed)
					t.Logf("%-8s agreed with %d of %d scans, and searched %d times", c.name, w.agreements, len(route), w.searches)
				}
			}
		})
	}
}

// A robot's scans may never match its map: the scanner is at another height, or the map is a stand-in.
func TestRealLogsOnAnotherBuildingsMapNeverStopTheRobot(t *testing.T) {
	if *replaySeeds == 0 {
		t.Skip("takes -replays")
	}
	for i, name := range buildings {
		mapping, _ := split(readLog(t, name))
		other := buildings[(i+1)%len(buildings)]
		_, route := split(readLog(t, other))
		w := newWatch(t, newMap(t, drawMap(mapping)))
		assert.Equal(t, -1, replay(w, route, false, seeded(i)), "%s on %s: %+v", other, name, w.Report())
		t.Logf("%s on %s: %d searches in %v", other, name, w.searches, w.now.Round(time.Second))
	}
}
