package sim

import (
	"math"
	"strings"

	"btnav/internal/grid"
	"btnav/msgs"
)

// goalChecker says when the controller has finished. Each path gets a fresh copy.
type goalChecker struct {
	xy, yaw float64
	// pathLeft is how much of the path may remain. Before Lyrical any may, so that a round trip is
	// over before it has begun.
	pathLeft float64
	// stateful does not look at the position again once it was right; symmetric takes either way round.
	stateful, symmetric bool
	fastest             Velocity

	wasInPlace bool
}

var anySpeed = Velocity{math.Inf(1), math.Inf(1)}

// exactGoalChecker checks when the parameter file names none. It is tighter than Nav2's samples,
// so that trees with precise stops can be tested.
var exactGoalChecker = goalChecker{xy: arrivalRadius, yaw: arrivalAngle, pathLeft: arrivalRadius, fastest: anySpeed}

// readGoalChecker takes a class that it does not know for a SimpleGoalChecker, which declares
// only what the file gives it.
func (s *Sim) readGoalChecker(file *section, id, class string) goalChecker {
	is := func(name string) bool { return strings.HasSuffix(class, "::"+name+"GoalChecker") }
	c := goalChecker{
		xy: declare(file, id+".xy_goal_tolerance", 0.25), stateful: declare(file, id+".stateful", true),
		yaw: math.Pi, pathLeft: math.Inf(1), fastest: anySpeed,
	}
	if s.distro() >= msgs.Lyrical {
		c.pathLeft = declare(file, id+".path_length_tolerance", 1.0)
	}
	if is("Position") {
		return c
	}
	c.yaw, c.symmetric = declare(file, id+".yaw_goal_tolerance", 0.25), declare(file, id+".symmetric_yaw_tolerance", false)
	if is("Stopped") {
		c.fastest = Velocity{declare(file, id+".trans_stopped_velocity", 0.25), declare(file, id+".rot_stopped_velocity", 0.25)}
	} else if !is("Simple") {
		for name := range file.declared {
			if _, given := file.given[name]; !given && strings.HasPrefix(name, id+".") {
				delete(file.declared, name)
			}
		}
	}
	return c
}

// inPlace reports whether only the heading and the speed are left to get right.
func (c *goalChecker) inPlace(toEnd, pathLeft float64) bool {
	if pathLeft > c.pathLeft {
		return false
	}
	c.wasInPlace = toEnd <= c.xy || c.stateful && c.wasInPlace
	return c.wasInPlace
}

func (c *goalChecker) turnLeft(from, to float64) float64 {
	if c.symmetric {
		return math.Remainder(to-from, math.Pi)
	}
	return grid.Wrap(to - from)
}

func (c *goalChecker) slowEnough(v Velocity) bool {
	return math.Abs(v.Speed) <= c.fastest.Speed && math.Abs(v.Turn) <= c.fastest.Turn
}

// progressChecker wants the robot to move by more than a radius in so many seconds.
type progressChecker struct{ radius, seconds float64 }

var sampleProgressChecker = progressChecker{0.5, 10}

func readProgressChecker(file *section, id, _ string) progressChecker {
	return progressChecker{
		declare(file, id+".required_movement_radius", sampleProgressChecker.radius),
		declare(file, id+".movement_time_allowance", sampleProgressChecker.seconds),
	}
}

// Tolerances is how near to a goal the first planner and the first goal checker take the robot.
type Tolerances struct {
	Planner grid.Tolerance
	XY, Yaw float64
}

// Tolerances returns what the servers took from the parameter file.
func (s *Sim) Tolerances() Tolerances {
	checker := &s.controller.goalCheckers.first
	return Tolerances{s.planner.plugins.first.tolerance, checker.xy, checker.yaw}
}
