package chaos

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// tellWithin is how long scans may take to show that the robot is elsewhere.
	tellWithin = time.Second
	// leastTold is the smallest error, in metres, that they must show.
	leastTold      = 1.0
	survivalRadius = 1.5
)

// workshop has no two places that look alike, so scans can tell where the robot is.
func workshop(testing.TB) setup {
	floor := grid.NewMap(grid.NewBox(0, 0, 7, 5), 0.05)
	floor = floor.Painted(grid.Occupied, floor.Bounds()).Painted(grid.Free, grid.NewBox(0.1, 0.1, 6.9, 4.9)).Painted(grid.Occupied,
		grid.NewBox(0, 3.6, 1.7, 5), grid.NewBox(4.4, 0, 4.6, 1.3), grid.NewBox(3, 4.4, 3.6, 5), grid.NewBox(6.3, 2.2, 7, 2.7),
		grid.NewBox(1.2, 0, 2.4, 0.4), grid.NewBox(4.9, 3.3, 5.2, 3.6))
	s := setup{room: floor, keepout: []grid.Box{grid.NewBox(2.7, 2, 3.3, 2.6), grid.NewBox(5.8, 0, 7, 1)}}
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		// Only the built-in trees find the robot again.
		s.trees = append(s.trees, tree{distro: distro}, tree{distro: distro}, tree{distro: distro, throughPoses: true},
			tree{distro: distro, path: filepath.Join("testdata", "plan_once.xml"), picky: true})
	}
	return s
}

// displacing are the events that make the localizer wrong.
var displacing = []func(*world){carryRobot, carryRobot, slipPose, loseSensor}

func carryRobot(w *world) {
	to := w.somewhere()
	for to.Distance(w.robot.Pose().Point) < 1.5*leastTold {
		to = w.somewhere()
	}
	to.Yaw = 2 * math.Pi * w.Float64()
	w.tell("carried to %v", to)
	check(w.robot.Carry(to))
	w.blinded, w.check.displacedAt, w.check.fenced = true, w.now(), false
}

// slipPose often puts the believed pose right on the goal.
func slipPose(w *world) {
	offset := grid.Pose{Point: grid.Pose{Yaw: 2 * math.Pi * w.Float64()}.Ahead(leastTold + 2*w.Float64())}
	if open := w.check.open; len(open) > 0 && w.oneIn(2) {
		if onto := (grid.Pose{Point: open[len(open)-1].target}).Minus(grid.Pose{Point: w.robot.Pose().Point}); onto.Distance(grid.Point{}) >= leastTold {
			offset = onto
		}
	}
	lasts := pick(w, 0, 0, ms+w.upTo(time.Second))
	w.tell("the localizer slips by %v, for %v", offset, lasts)
	w.robot.Mislocalize(offset, 0, lasts)
	w.blinded = true
}

// untold is the error of the believed pose that scans need not have shown by now.
func (c *checker) untold() float64 {
	off := c.w.robot.BelievedPose().Distance(c.w.robot.Pose().Point)
	if off < leastTold || c.unseen > 0 || c.w.now()-c.displacedAt < tellWithin {
		return off
	}
	return 0
}

func (w *world) distanceToKeepout(point grid.Point) float64 {
	distance := math.Inf(1)
	for _, zone := range w.keepout {
		distance = min(distance, zone.Distance(point))
	}
	return distance
}

func (c *checker) followLoss(line string) {
	if strings.HasPrefix(line, "Localization is lost") && !c.fenced {
		c.fenced, c.lostAt, c.lostNear = true, c.w.now(), c.w.robot.Pose().Point
	} else if strings.HasPrefix(line, "Localization is back") {
		c.fenced = false
	}
}

// Rule 8: a behavior that was started while lost keeps the robot inside the fence.
func (c *checker) checkFence() {
	if !c.fenced || !slices.ContainsFunc(c.running, func(g *serverGoal) bool {
		return g.moves && g.server != "follow_path" && g.sentAt > c.lostAt && g.call.Drove && !g.inherited
	}) {
		return
	}
	here := c.w.robot.Pose().Point
	if reach := here.Distance(c.lostNear) + grid.RobotRadius; reach > survivalRadius {
		c.breaks(8, "a lost robot reaches %.2f m from where it was lost", reach)
	}
	if distance := c.w.distanceToKeepout(here); distance < min(grid.RobotRadius, c.w.distanceToKeepout(c.lostNear)-0.1) {
		c.breaks(8, "a lost robot's centre came within %.2f m of a keep-out zone", distance)
	}
}
