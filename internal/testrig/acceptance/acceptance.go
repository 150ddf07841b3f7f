// Package acceptance puts a live navigation stack through a fixed series of checks. It is an
// ordinary client, and judges by odometry, transforms and plans, not by what the navigator says.
package acceptance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros"
)

// Course describes the stack and the place that the checks are run in.
type Course struct {
	GlobalFrame, BaseFrame, OdomTopic string
	// Ends are two free places a few metres apart. Each drive goes to the farther one.
	Ends        [2]msgs.Point
	Unreachable msgs.Point
	Tolerance   float64 // m between an end and a robot that has arrived there

	// Planners and Controllers are the usual plugin and the one that is swapped in. The second
	// planner must space its poses differently, and the second controller must be slower.
	Planners, Controllers [2]string
	// CarryTo is a free place off the way, where the service SetPose of Gazebo's bridge puts Model down.
	CarryTo        msgs.Point
	SetPose, Model string
	// Localizer is a node with AMCL's parameter tf_broadcast.
	Localizer string
	// MostRecoveries is counted as feedback does: the default tree has 8 rounds of 4, and clears
	// a costmap every 5 s while it waits.
	MostRecoveries int

	// Within bounds each wait in the robot's time, and Patience each silence in the machine's.
	Within, Patience time.Duration
}

// Sandbox is the course of the simulation in docker/.
var Sandbox = Course{
	GlobalFrame: "map", BaseFrame: "base_link", OdomTopic: "odom",
	Ends:        [2]msgs.Point{{X: -1.75, Y: -0.55}, {X: 1.75, Y: 0.55}},
	Unreachable: msgs.Point{X: 5, Y: 5}, Tolerance: 0.35,
	Planners: [2]string{"GridBased", "ThetaStar"}, Controllers: [2]string{"FollowPath", "Careful"},
	CarryTo: msgs.Point{X: 0.55, Y: -1.7}, SetPose: "/world/default/set_pose", Model: "turtlebot3_waffle",
	Localizer: "amcl", MostRecoveries: 8*4 + 48,
	Within: 4 * time.Minute, Patience: time.Minute,
}

// check returns what it measured, or why it failed.
type check struct {
	name string
	run  func(*robot) (string, error)
}

// Carry is the one check that needs Gazebo.
const Carry = "carry"

var checks = []check{
	{"goal", (*robot).reachGoal},
	{"swap", (*robot).swapPlugins},
	{"loss", (*robot).surviveLoss},
	{Carry, (*robot).recoverFromCarry},
	{"unreachable", (*robot).giveUp},
}

// Checks names the checks in the order that they run.
func Checks() (names []string) {
	for _, c := range checks {
		names = append(names, c.name)
	}
	return names
}

// Validate refuses a course or a choice of checks that could not tell anything.
func (course Course) Validate(names []string) error {
	for _, name := range names {
		if err := yamlfile.OneOf("check", name, Checks()...); err != nil {
			return err
		}
	}
	switch {
	case len(names) == 0:
		return errors.New("name at least one check: " + strings.Join(Checks(), ", "))
	case !(course.Ends[0].DistanceXY(course.Ends[1]) >= shortestCourse):
		return fmt.Errorf("the two ends must be at least %g m apart", shortestCourse)
	case !(course.Tolerance > 0) || course.Within <= 0 || course.Patience <= 0:
		return errors.New("the tolerance and the time limits must be above 0")
	}
	return nil
}

// Run runs the named checks, prints a line for each and reports whether all passed. However it
// ends, it cancels its goal and puts back the plugins and localization. An error means that the
// stack could not be tested.
func Run(ctx context.Context, node *ros.Node, course Course, names []string, out io.Writer) (passed bool, err error) {
	r, err := connect(ctx, node, course)
	if err != nil {
		return false, err
	}
	defer r.close()
	if err := r.awaitStack(); err != nil {
		return false, err
	}
	passed = true
	for _, c := range checks {
		if !slices.Contains(names, c.name) {
			continue
		}
		started, verdict := r.now(), "PASS"
		account, err := c.run(r)
		if err = errors.Join(err, r.abandonGoal()); err != nil {
			passed, verdict, account = false, "FAIL", strings.ReplaceAll(err.Error(), "\n", "; ")
		}
		fmt.Fprintf(out, "%s  %-11s %5.1f s  %s\n", verdict, c.name, r.now().Sub(started).Seconds(), account)
		if ctx.Err() != nil || errors.Is(err, errSilent) {
			return false, nil
		}
	}
	return passed, nil
}
