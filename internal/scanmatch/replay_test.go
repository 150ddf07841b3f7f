package scanmatch_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// player feeds a witness the scans of a log, with odometry that errs by 2% and 0.6° a metre, and
// a healthy localizer.
type player struct {
	*watch
	random              *rand.Rand
	crowd               bool
	truth, odom, offset grid.Pose
	fault               grid.Pose // of the localizer, on top of its healthy error
	driven              float64
}

func newPlayer(t *testing.T, m *scanmatch.Map, start scanmatch.Scan, random *rand.Rand) *player {
	return &player{watch: newWatch(t, m), random: random, truth: start.Odom}
}

func (p *player) play(scan scanmatch.Scan) {
	motion := p.truth.Inverse().Compose(scan.Odom)
	driven, scale := motion.Distance(grid.Point{}), 1+0.02*p.random.NormFloat64()
	p.odom = p.odom.Compose(grid.At(motion.X*scale, motion.Y*scale, motion.Yaw+0.01*math.Sqrt(driven)*p.random.NormFloat64()))
	p.truth, p.offset, p.driven = scan.Odom, wander(p.offset, driven, p.random), p.driven+driven
	if scan.Odom = p.odom; p.crowd {
		scan = crowded(scan, p.random)
	}
	took := time.Duration(max(0.1, driven/0.5, math.Abs(motion.Yaw)) * float64(time.Second))
	believed := p.fault.Compose(grid.At(p.truth.X+p.offset.X, p.truth.Y+p.offset.Y, p.truth.Yaw+p.offset.Yaw))
	p.observe(took, scanmatch.Observation{Scan: scan, Believed: believed, Localized: true})
}

// firstStop plays a route, and returns the scan at which the robot would have stopped or sent a pose, or -1.
func (p *player) firstStop(route []scanmatch.Scan) int {
	return slices.IndexFunc(route, func(scan scanmatch.Scan) bool {
		p.play(scan)
		return p.everLost || p.everFound
	})
}

// eachBuilding takes only the first 80 scans of one route, unless -replays is given.
func eachBuilding(t *testing.T, test func(t *testing.T, drawn scanmatch.Grid, route []scanmatch.Scan)) {
	for _, name := range buildings {
		if *replaySeeds > 0 || name == "aces" {
			t.Run(name, func(t *testing.T) {
				mapping, route := split(readLog(t, name))
				if *replaySeeds == 0 {
					route = route[:80]
				}
				test(t, drawMap(mapping), route)
			})
		}
	}
}

func TestRealLogsWithARightPoseNeverStopTheRobot(t *testing.T) {
	eachBuilding(t, func(t *testing.T, drawn scanmatch.Grid, route []scanmatch.Scan) {
		current := newMap(t, drawn)
		for seed := range max(*replaySeeds, 1) {
			random := seeded(seed)
			for name, m := range []*scanmatch.Map{current, newMap(t, outdated(drawn, route, random))} {
				for _, crowd := range []bool{false, true} {
					p := newPlayer(t, m, route[0], random)
					p.crowd = crowd
					assert.Equal(t, -1, p.firstStop(route), "%s map, crowd %v, seed %d: %+v", []string{"current", "outdated"}[name], crowd, seed, p.Report())
					assert.Greater(t, p.agreements, len(route)/4)
				}
			}
		}
	})
}

func TestRealLogsOnAMapBeingDrawnNeverStopTheRobot(t *testing.T) {
	if *replaySeeds == 0 {
		t.Skip("takes -replays")
	}
	const scans, perMap = 200, 4
	for _, name := range buildings {
		mapping, _ := split(readLog(t, name))
		p := newPlayer(t, nil, mapping[0], seeded(1))
		for drawn := 1; drawn+perMap < min(scans, len(mapping)); drawn += perMap {
			p.SetMap(newMap(t, drawMap(mapping[:drawn])))
			assert.Equal(t, -1, p.firstStop(mapping[drawn:drawn+perMap]), "%s, scan %d: %+v", name, drawn, p.Report())
			p.everLost, p.everFound = false, false
		}
	}
}

func TestFaultsInRealLogsAreCaught(t *testing.T) {
	eachBuilding(t, func(t *testing.T, drawn scanmatch.Grid, route []scanmatch.Scan) {
		m, trials := newMap(t, drawn), 10*max(*replaySeeds, 1)
		for name, fault := range map[string]func(*player, []scanmatch.Scan, []scanmatch.Scan){"carried": carryAway, "drifting": driftAway} {
			caught, found := 0, 0
			for seed := range trials {
				random := seeded(seed)
				ahead := route[random.IntN(len(route)*2/3):]
				p := newPlayer(t, m, ahead[0], random)
				require.Equal(t, -1, p.firstStop(ahead[:5]))
				fault(p, ahead[5:], route)
				report := p.Report()
				if report.State.Lost() {
					caught++
				}
				if report.Found {
					require.True(t, near(p.truth, report.Candidates[0].Pose, 1, 20), "%s, seed %d: at %v, %+v", name, seed, p.truth, report)
					found++
				}
			}
			t.Logf("%s: %d of %d caught, %d found", name, caught, trials, found)
			assert.GreaterOrEqual(t, caught, trials*8/10, name)
		}
	})
}

// carryAway puts the robot down elsewhere on the route, where it stands for 2 s.
func carryAway(p *player, _, route []scanmatch.Scan) {
	to := route[p.random.IntN(len(route))]
	for to.Odom.Distance(p.truth.Point) < 3 {
		to = route[p.random.IntN(len(route))]
	}
	p.fault, p.truth = p.truth.Compose(to.Odom.Inverse()), to.Odom
	for range 20 {
		p.play(to)
	}
}

// driftAway lets the believed pose drift by 1 m in 5 m, and drives on for at most 2 m. The logs'
// scans are far apart, so each is played for half a second.
func driftAway(p *player, ahead, _ []scanmatch.Scan) {
	start, way := p.driven, grid.At(0, 0, between(p.random, -math.Pi, math.Pi))
	for _, scan := range ahead {
		driven := p.driven - start + scan.Odom.Distance(p.truth.Point)
		if driven > 7 || p.everLost {
			return
		}
		for range 5 {
			p.offset, p.fault.Point = grid.Pose{}, way.Ahead(min(driven/5, 1))
			p.play(scan)
		}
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
		w := newPlayer(t, newMap(t, drawMap(mapping)), route[0], seeded(i))
		assert.Equal(t, -1, w.firstStop(route), "%s on %s: %+v", other, name, w.Report())
		t.Logf("%s on %s: %d searches in %v", other, name, w.searches, w.now.Round(time.Second))
	}
}
