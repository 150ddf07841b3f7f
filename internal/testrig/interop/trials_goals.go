//go:build linux

package interop

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"btnav/internal/grid"
)

const (
	tripLimit = 90 * time.Second
	// sameMetres and sameRadians are how much the mean of two runs of one navigator can differ.
	sameMetres, sameRadians = 0.03, 0.03
)

// errand is one goal. Poses before the last are waypoints.
type errand struct {
	name  string
	from  grid.Pose
	poses []grid.Pose
	// begin, if set, sends it in a way of its own.
	begin func(r *rig, to grid.Pose) sent
}

func to(x, y, yaw float64) []grid.Pose { return []grid.Pose{grid.At(x, y, yaw)} }

// streamed moves the goal from 1 m ahead of the robot to its place, over 6 s.
func streamed(period time.Duration) func(*rig, grid.Pose) sent {
	return func(r *rig, to grid.Pose) sent {
		first := r.body.Pose().Compose(grid.At(1, 0, 0))
		steps := float64(6 * time.Second / period)
		for step := 0.0; step < steps; step++ {
			r.send(first.Plus(to.Minus(first), step/steps))
			r.pass(period)
		}
		return r.send(to)
	}
}

var door = grid.NewBox(1.7, -0.5, 1.8, 0.5)

func doorShutFor(duration time.Duration) func(*rig, grid.Pose) sent {
	return func(r *rig, to grid.Pose) sent {
		r.body.AddObstacle(door)
		goal := r.send(to)
		r.SpinUntil(duration, goal.done)
		r.body.ClearObstacles()
		return goal
	}
}

type errands struct {
	name string
	setup
	list []errand
}

func allErrands(t *testing.T) []errands {
	floor := depot(t, "depot")
	few := []errand{
		{name: "ahead", poses: to(2.5, 0, 0)},
		{name: "aside", poses: to(1.5, 1.5, -2)},
		{name: "near", poses: to(0.4, 0, 1.5)},
	}
	return []errands{
		{"Depot", setup{floor: floor}, []errand{
			{name: "ahead", poses: to(2.5, 0, 0)},
			{name: "facing left", poses: to(2, 0, math.Pi/2)},
			{name: "facing back", poses: to(2, 1, 3)},
			{name: "behind", poses: to(-2, -0.5, -1)},
			{name: "quarter turn", poses: to(0, 0, math.Pi/2)},
			{name: "half turn", poses: to(0, 0, -3)},
			{name: "round a pillar", from: grid.At(-1, 3.6, 0), poses: to(2, 3.7, 0)},
			{name: "on a wall", from: grid.At(-5, 0, math.Pi), poses: to(-7, 0, math.Pi)},
			{name: "on a crate", from: grid.At(11.2, 0, -math.Pi/2), poses: to(11.2, -1.6, 0)},
			{name: "stream at 2 Hz", poses: to(3, 1, 0.5), begin: streamed(500 * time.Millisecond)},
			{name: "stream at 10 Hz", poses: to(3, -1, -0.5), begin: streamed(100 * time.Millisecond)},
		}},
		{"Door", setup{floor: writeRoom(t, grid.NewBox(door.Min.X, door.Max.Y, door.Max.X, room.Max.Y), grid.NewBox(door.Min.X, room.Min.Y, door.Max.X, door.Min.Y))}, []errand{
			{name: "open", from: grid.At(0, 1, 0), poses: to(3, 0.5, 0)},
			{name: "shut for 8 s", poses: to(3, 0, 0), begin: doorShutFor(8 * time.Second)},
			{name: "shut for 20 s", poses: to(3, 0, 0), begin: doorShutFor(20 * time.Second)},
		}},
		{"NoSmoother", setup{floor: floor, without: "smoother_server"}, few},
		{"LooseChecker", setup{floor: floor, overlay: "controller_server: {ros__parameters: {general_goal_checker: {xy_goal_tolerance: 0.5}}}"}, few},
		{"Waypoints", setup{floor: floor}, []errand{
			{name: "zigzag", poses: []grid.Pose{grid.At(1.5, 1, 0), grid.At(3, -0.5, 0), grid.At(4.5, 1, 0), grid.At(6, 0, 0)}},
			{name: "corners", poses: []grid.Pose{grid.At(2, 0, 0), grid.At(2, 2, math.Pi/2), grid.At(0, 2, math.Pi), grid.At(0, 1, -math.Pi/2)}},
			{name: "bend", poses: []grid.Pose{grid.At(2, 0.5, 0.5), grid.At(3, 2, math.Pi/2)}},
		}},
	}
}

// result is an errand's outcome, and how near the robot came to each waypoint.
type result struct {
	outcome
	name   string
	passed []float64
}

func (r *rig) runErrand(e errand) result {
	r.place(e.from)
	last := len(e.poses) - 1
	result := result{name: e.name, outcome: r.trip(e.poses[last], tripLimit, func() sent {
		if e.begin != nil {
			return e.begin(r, e.poses[last])
		}
		return r.send(e.poses...)
	})}
	for _, waypoint := range e.poses[:last] {
		nearest := math.Inf(1)
		for _, pose := range r.track {
			nearest = min(nearest, pose.Distance(waypoint.Point))
		}
		result.passed = append(result.passed, nearest)
	}
	r.t.Logf("%s: %v %.2f", e.name, result.outcome, result.passed)
	return result
}

// totals are over the errands on which both navigators arrived.
type totals struct {
	trips, waypoints                 float64
	seconds, metres, radians, passed float64
}

func (t *totals) add(r result) {
	t.trips, t.seconds, t.metres, t.radians = t.trips+1, t.seconds+r.took.Seconds(), t.metres+r.metres, t.radians+r.radians
	for _, gap := range r.passed {
		t.waypoints, t.passed = t.waypoints+1, t.passed+gap
	}
}

func (s *suite) goalTrials(t *testing.T) {
	var ours, theirs totals
	for _, group := range allErrands(t) {
		results := map[string][]result{}
		t.Run(group.name, func(t *testing.T) {
			for _, navigator := range []string{btnav, stock} {
				t.Run(navigator, func(t *testing.T) {
					r := s.newRig(t, navigator, group.setup)
					for _, e := range group.list {
						t.Run(e.name, func(inner *testing.T) {
							defer func() { r.t = t }()
							r.t = inner
							results[navigator] = append(results[navigator], r.runErrand(e))
						})
					}
				})
			}
		})
		for i := range min(len(results[btnav]), len(results[stock])) {
			if results[stock][i].succeeded() && assert.True(t, results[btnav][i].succeeded(), "%s, %s: only stock arrives", group.name, results[stock][i].name) {
				ours.add(results[btnav][i])
				theirs.add(results[stock][i])
			}
		}
	}
	compare := func(what string, our, their, count, allowed float64) {
		if count > 0 {
			t.Logf("%s, mean of %v: %s %.3f, %s %.3f", what, count, btnav, our/count, stock, their/count)
			assert.LessOrEqual(t, our/count, their/count+allowed, what)
		}
	}
	compare("seconds", ours.seconds, theirs.seconds, ours.trips, 0)
	compare("metres from the goal", ours.metres, theirs.metres, ours.trips, sameMetres)
	compare("radians from its heading", ours.radians, theirs.radians, ours.trips, sameRadians)
	compare("metres from a waypoint", ours.passed, theirs.passed, ours.waypoints, sameMetres)
}
