//go:build linux

package interop

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const halfLength, halfWidth = 0.3, 0.25

// withFootprint gives the robot a rectangle, and has the installed controller judge by all of it.
func (s *suite) withFootprint(t *testing.T) string {
	controller := "CostCritic: {consider_footprint: true}"
	if s.distro == msgs.Humble {
		controller = "critics: [RotateToGoal, Oscillation, ObstacleFootprint, GoalAlign, PathAlign, PathDist, GoalDist], ObstacleFootprint.scale: 0.02"
	}
	return overlaid(t, installedParameters(t), fmt.Sprintf(`
controller_server: {ros__parameters: {FollowPath: {%[1]s}}}
local_costmap: {local_costmap: {ros__parameters: {footprint: "%[2]s"}}}
global_costmap: {global_costmap: {ros__parameters: {footprint: "%[2]s"}}}`,
		controller, fmt.Sprintf("[[%[1]g, %[2]g], [%[1]g, -%[2]g], [-%[1]g, -%[2]g], [-%[1]g, %[2]g]]", halfLength, halfWidth)))
}

// gapTo is how far the robot's rectangle is from a box, to within a centimetre.
func gapTo(box grid.Box, robot grid.Pose) float64 {
	gap := math.Inf(1)
	for share := -1.0; share <= 1; share += 1.0 / 32 {
		for _, side := range []float64{-1, 1} {
			along, across := grid.At(share*halfLength, side*halfWidth, 0), grid.At(side*halfLength, share*halfWidth, 0)
			gap = min(gap, box.Distance(robot.Compose(along).Point), box.Distance(robot.Compose(across).Point))
		}
	}
	return gap
}

// doorway takes a rectangular robot through a door that leaves it 10 cm on each side. The outline
// is then in inflated cells, which must not be taken for a blocked path.
func (s *suite) doorway(t *testing.T) {
	const jamb = halfWidth + 0.1
	left, right := grid.NewBox(1.7, jamb, 1.8, room.Max.Y), grid.NewBox(1.7, room.Min.Y, 1.8, -jamb)
	floor, parameters, beyond := writeRoom(t, left, right), s.withFootprint(t), grid.At(3.5, 0, 0)
	r := s.localizedRobot(t, "/", floor, "params_file:="+parameters)

	through := line(grid.Pose{}, beyond, 71)
	r.compareWithStandIns(floor, parameters, []question{
		{"door", validating(through, lethalCost), nil},
		{"door_at_the_inscribed_cost", validating(through, lethalCost-1), nil},
		{"door_off_centre", validating(line(grid.At(0, 0.2, 0), grid.At(3.5, 0.2, 0), 71), lethalCost), nil},
	})

	r.begin(t)
	goal, narrowest := r.navigate(beyond, ""), math.Inf(1)
	r.until("the far side of the door", func() bool {
		narrowest = min(narrowest, gapTo(left, r.pose), gapTo(right, r.pose))
		return goal.Done()
	})
	r.arrives(goal, beyond)
	t.Logf("it passed the door frame at %.1f cm", 100*narrowest)
	assert.Positive(t, narrowest)
	assert.Empty(t, r.calls(behaviors...))
}

// keepOut puts a zone that no sensor sees across the straight way.
func (s *suite) keepOut(t *testing.T) {
	if !hasZones(t) {
		t.Skip("this distro's launch files have no keep-out filter")
	}
	zone, beyond := grid.NewBox(1, -0.8, 2.5, 0.8), grid.At(3.5, 0, 0)
	r := s.localizedRobot(t, "/", writeRoom(t), "use_keepout_zones:=True", "keepout_mask:="+writeMap(t, room, zone))
	r.until("the planner to know the zone", func() bool { return !r.plans(grid.At(1.75, 0, 0)) })

	// Filters come after inflation, so a path may touch the zone, and the controller cuts its corners.
	const graze = 2 * cellSize
	inner := grid.NewBox(zone.Min.X+graze, zone.Min.Y+graze, zone.Max.X-graze, zone.Max.Y-graze)
	r.begin(t)
	goal, nearest := r.navigate(beyond, ""), math.Inf(1)
	r.until("the far side of the zone", func() bool {
		nearest = min(nearest, inner.Distance(r.pose.Point))
		return goal.Done()
	})
	r.arrives(goal, beyond)
	t.Logf("its centre passed the zone at %.1f cm", 100*(nearest-graze))
	assert.Positive(t, nearest)
}

func (p *probe) plans(to grid.Pose) bool {
	const action = "compute_path_to_pose"
	return finish(p, action, send(p, msgs.ComputePathToPoseAction, action, msgs.ComputePathToPoseGoal{Goal: onMap(to)})) == ros.GoalSucceeded
}
