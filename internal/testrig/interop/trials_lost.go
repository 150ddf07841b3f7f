//go:build linux

package interop

import (
	"math"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	lostLimit = time.Minute
	// respawnDelay is nav2_bringup's.
	respawnDelay = 2 * time.Second
)

// fault draws a trial that starts at a pose: its goal, and how it is begun.
type fault func(s *site, from grid.Pose) (goal grid.Pose, begin func(*rig) sent)

var faults = []struct {
	name string
	draw fault
}{{"Carried", carried}, {"WrongPose", wrongPose}, {"Restart", restarted}}

// setOff returns once the robot is on its way.
func (r *rig) setOff(to grid.Pose) sent {
	from, goal := r.body.Pose(), r.send(to)
	r.SpinUntil(lostLimit/3, func() bool { return goal.done() || r.body.Pose().Distance(from.Point) > 0.3 })
	return goal
}

// carried puts the robot down, facing any way, near a goal that was far.
func carried(s *site, from grid.Pose) (grid.Pose, func(*rig) sent) {
	goal := s.near(from.Point, 6, 9)
	down := s.near(goal.Point, 2, 3)
	return goal, func(r *rig) sent {
		defer func() { require.NoError(r.t, r.body.Carry(down)) }()
		return r.setOff(goal)
	}
}

// wrongPose is a careless click in RViz, a second before the goal.
func wrongPose(s *site, from grid.Pose) (grid.Pose, func(*rig) sent) {
	goal, clicked := s.near(from.Point, 2, 3), s.near(from.Point, 1, 2.5)
	if s.random.IntN(2) == 0 {
		clicked.Yaw = from.Yaw
	}
	message := msgs.PoseWithCovarianceStamped{Header: msgs.Header{FrameID: "map"}}
	message.Pose.Pose = onMap(clicked).Pose
	message.Pose.Covariance[0], message.Pose.Covariance[7], message.Pose.Covariance[35] = 0.25, 0.25, math.Pi*math.Pi/144
	return goal, func(r *rig) sent {
		r.tell(message)
		r.pass(time.Second)
		return r.send(goal)
	}
}

// restarted kills AMCL in mid-drive. The new one is brought up as by a lifecycle manager, and has no pose.
func restarted(s *site, from grid.Pose) (grid.Pose, func(*rig) sent) {
	goal := s.near(from.Point, 2, 3)
	return goal, func(r *rig) sent {
		sent := r.setOff(goal)
		require.NoError(r.t, syscall.Kill(r.processes[amcl.name].pid, syscall.SIGKILL))
		r.processes[amcl.name].stop()
		r.pass(respawnDelay)
		r.start(amcl)
		r.pass(bondTimeout)
		r.change(mapServer, msgs.TransitionDeactivate, "inactive")
		r.change(amcl, msgs.TransitionConfigure, "inactive")
		r.change(mapServer, msgs.TransitionActivate, "active")
		r.change(amcl, msgs.TransitionActivate, "active")
		return sent
	}
}

// tally counts trials by how they ended.
type tally struct{ trials, arrived, elsewhere int }

func (t tally) failureRate() float64 { return float64(t.trials-t.arrived) / float64(t.trials) }

// runFaults starts each trial where the last should have ended, and puts the robot there if it did not.
func (s *suite) runFaults(t *testing.T, navigator string, site *site, draw fault, count int, sum *tally) {
	from := site.anywhere()
	r := s.newRig(t, navigator, setup{floor: site.file, start: from})
	for i := range count {
		goal, begin := draw(site, from)
		o := r.trip(goal, lostLimit, func() sent { return begin(r) })
		t.Logf("%d, from %v to %v: %v", i, from, goal, o)
		sum.trials, from = sum.trials+1, goal
		if o.succeeded() && o.metres <= atTheGoal {
			sum.arrived++
			if navigator == btnav { // stock may have got there with no localizer at all
				continue
			}
		} else if o.succeeded() {
			sum.elsewhere++
		}
		if navigator == btnav {
			t.Logf("it is at %v, and said:\n%s", r.body.Pose(), r.said())
		}
		r.place(goal)
		if navigator == btnav {
			r.pass(8 * time.Second) // it leaves an operator's pose alone for 10 s
		}
	}
}

func (s *suite) lostTrials(t *testing.T, count int) {
	navigators := []string{btnav, stock, stockReinitializing}
	sums := map[string]*tally{btnav: {}, stock: {}, stockReinitializing: {}}
	onEachMap(t, func(t *testing.T, file string) {
		for seed, fault := range faults {
			t.Run(fault.name, func(t *testing.T) {
				for _, navigator := range navigators {
					t.Run(navigator, func(t *testing.T) {
						s.runFaults(t, navigator, newSite(t, file, uint64(seed)), fault.draw, count, sums[navigator])
					})
				}
			})
		}
	})
	for _, navigator := range navigators {
		t.Logf("%s: %+v", navigator, *sums[navigator])
	}
	ours := sums[btnav]
	if ours.trials == 0 {
		return
	}
	assert.Zero(t, ours.elsewhere, "successes away from the goal")
	assert.LessOrEqual(t, ours.failureRate(), 0.05)
	for _, navigator := range navigators[1:] {
		if theirs := sums[navigator]; theirs.trials > 0 {
			assert.LessOrEqual(t, ours.failureRate(), theirs.failureRate()/5, navigator)
		}
	}
}

// healthyPerTrial makes an hour of 20 trials on two maps.
const healthyPerTrial = 90 * time.Second

func (s *suite) healthyTrials(t *testing.T, count int) {
	onEachMap(t, func(t *testing.T, file string) {
		site := newSite(t, file, uint64(len(faults)))
		from := site.anywhere()
		s.newRig(t, btnav, setup{floor: file, start: from}).roam(site, from, time.Duration(count)*healthyPerTrial, lossOfLocalization)
	})
}

var (
	lossOfLocalization = regexp.MustCompile("Localization is lost.*")
	lossByScans        = regexp.MustCompile("Localization is lost.*the scans.*")
)

// A localizer sometimes goes wrong by itself. Beyond these errors, a stop is right.
const wrongMetres, wrongRadians = 0.55, 15 * math.Pi / 180

// misled reports whether the localizer has been wrong on this trip.
func (r *rig) misled() bool { return r.offMetres > wrongMetres || r.offRadians > wrongRadians }

// roam drives from goal to goal past things that the map does not show, and must not log a forbidden loss
// while the localizer is right.
func (r *rig) roam(site *site, from grid.Pose, duration time.Duration, forbidden *regexp.Regexp) {
	var driven time.Duration
	for trip := 0; driven < duration; trip++ {
		goal, path := site.route(from.Point, 5, 12)
		r.body.ClearObstacles()
		for range 12 {
			at := grid.Pose{Point: path[site.random.IntN(len(path))], Yaw: site.between(-math.Pi, math.Pi)}.Ahead(site.between(1, 3))
			box := grid.NewBox(at.X-0.2, at.Y-0.2, at.X+0.2, at.Y+0.2)
			if !slices.ContainsFunc(append(path, r.body.Pose().Point), func(p grid.Point) bool { return box.Distance(p) < 0.8 }) {
				r.body.AddObstacle(box)
			}
		}
		o := r.drive(3*time.Minute, goal)
		driven, from = driven+o.took, goal
		r.t.Logf("%d, to %v: %v; the localizer was off by up to %.2f m and %.2f rad; %.1f minutes so far", trip, goal, o, r.offMetres, r.offRadians, driven.Minutes())
		if stops := lossOfLocalization.FindAllString(r.said(), -1); stops != nil {
			r.t.Log(stops)
			assert.True(r.t, r.misled() || !forbidden.MatchString(r.said()), "a false stop")
		}
		if !assert.True(r.t, o.succeeded() && o.metres <= max(atTheGoal, atTheGoal/2+r.offMetres), r.said()) {
			require.Contains(r.t, r.processes, amcl.name, "only AMCL can be told where the robot is put down")
			r.place(goal)
		}
	}
}
