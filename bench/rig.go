//go:build dds

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	// patience bounds every wait. It is longer than the lease of a process that was killed.
	patience = 15 * time.Second
	// settleTime lets discovery and the first goal's one-off costs pass before a reading.
	settleTime = time.Second
	// pollPeriod is for discovery, which wakes nobody.
	pollPeriod = 500 * time.Microsecond
	// tickPeriod is Nav2's bt_loop_duration. Pauses vary by that much, to meet every phase of it.
	tickPeriod = 10 * time.Millisecond
)

// contender is a navigator, and its readings so far.
type contender struct {
	name, command, ownTree string
	readings               [measures][]float64
}

func (c *contender) add(m measure, value float64) { c.readings[m] = append(c.readings[m], value) }

func (c *contender) addDelay(m measure, from, to time.Time) { c.add(m, to.Sub(from).Seconds()*1000) }

// rig puts one navigator at a time through its paces. After an error, which it keeps, it waits no more.
type rig struct {
	options
	ctx       context.Context
	node      *ros.Node
	robot     *robot
	client    client
	lifecycle *ros.Client[msgs.ChangeStateRequest, msgs.ChangeStateResponse]
	logFile   string

	process *process
	err     error
}

func newRig(ctx context.Context, node *ros.Node, o options, logFile string) (*rig, error) {
	r := &rig{options: o, ctx: ctx, node: node, logFile: logFile}
	var errs [3]error
	r.robot, errs[0] = newRobot(node, o.load)
	r.client, errs[1] = newClient(node, o.load)
	r.lifecycle, errs[2] = ros.NewClient(node, msgs.ChangeStateSrv, "bt_navigator/change_state")
	return r, errors.Join(errs[:]...)
}

// measure is one round for one navigator.
func (r *rig) measure(c *contender) error {
	if r.tree != "" {
		r.with(c, r.tree, func(startUp time.Duration) {
			c.add(startToActive, startUp.Seconds()*1000)
			r.read(c, idleCost)
			r.drive(c, sharedTreeCost)
			for i := 0; i < r.goals && r.err == nil; i++ {
				r.react(c, i%2 == 0)
			}
			after, err := r.process.usage()
			r.fail(err)
			c.add(privateAfterGoals, float64(after.privateKB)/1024)
		})
	}
	r.with(c, c.ownTree, func(time.Duration) { r.drive(c, ownTreeCost) })
	if r.err != nil && r.ctx.Err() == nil {
		log, _ := os.ReadFile(r.logFile)
		return fmt.Errorf("%w; its output ends:\n%s", r.err, log[max(0, len(log)-2000):])
	}
	return r.err
}

func (r *rig) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// spin reports whether done came true in time.
func (r *rig) spin(limit time.Duration, done func() bool) bool {
	return r.node.SpinUntil(limit, func() bool {
		r.fail(r.ctx.Err())
		if r.process.exited.Load() {
			r.fail(errors.New("it exited"))
		}
		return r.err != nil || done()
	})
}

func (r *rig) await(what string, done func() bool) {
	if !r.spin(patience, done) {
		r.fail(fmt.Errorf("waited %v for %s", patience, what))
	}
}

func (r *rig) pause(duration time.Duration) { r.spin(duration, func() bool { return false }) }

// with runs a navigator on a tree, and calls use once it is active and has settled.
func (r *rig) with(c *contender, tree string, use func(startUp time.Duration)) {
	args := []string{"--ros-args", "-p", "use_sim_time:=false"}
	if tree != "" {
		parameter := "default_nav_to_pose_bt_xml"
		if r.load.waypoints > 0 {
			parameter = "default_nav_through_poses_bt_xml"
		}
		file, err := filepath.Abs(tree)
		r.fail(err)
		args = append(args, "-p", parameter+":="+strconv.Quote(file))
	}
	if r.err != nil {
		return
	}
	began := time.Now()
	if r.process, r.err = startProcess(c.command, args, r.logFile); r.err != nil {
		return
	}
	defer r.end()
	poll := r.node.NewTimer(func() {}).Every(pollPeriod)
	r.await("the node bt_navigator to appear", func() bool { return r.lifecycle.Ready() == nil })
	poll.Stop()
	r.changeState(msgs.TransitionConfigure, "configure")
	r.changeState(msgs.TransitionActivate, "activate")
	startUp := time.Since(began)
	r.await("its action server", func() bool { return r.client.ready() == nil })
	r.pause(settleTime)
	use(startUp)
}

func (r *rig) changeState(transition uint8, label string) {
	answered := false
	_, err := r.lifecycle.Call(&msgs.ChangeStateRequest{Transition: msgs.Transition{ID: transition}}, func(response *msgs.ChangeStateResponse, err error) {
		if answered = true; err != nil || !response.Success {
			r.fail(errors.Join(fmt.Errorf("it would not %s", label), err))
		}
	})
	r.fail(err)
	r.await("it to "+label, func() bool { return answered })
}

// end stops the process, and waits until the next one cannot be mistaken for it.
func (r *rig) end() {
	r.process.signal(os.Interrupt)
	if !r.node.SpinUntil(patience, r.process.exited.Load) {
		r.process.signal(os.Kill)
	}
	if !r.node.SpinUntil(patience, func() bool { return r.lifecycle.Ready() != nil && r.client.ready() != nil }) {
		r.fail(errors.New("a bt_navigator is still there after its process ended"))
	}
}

// read takes one reading of a process's cost, and returns the seconds that it lasted.
func (r *rig) read(c *contender, cost cost) float64 {
	before, err := r.process.usage()
	r.fail(err)
	r.pause(r.window)
	after, err := r.process.usage()
	r.fail(err)
	seconds := after.at.Sub(before.at).Seconds()
	c.add(cost.cpu, 100*(after.cpu-before.cpu).Seconds()/seconds)
	c.add(cost.middleware, 100*(after.middleware-before.middleware).Seconds()/seconds)
	c.add(cost.wakeUps, float64(after.wakeUps-before.wakeUps)/seconds)
	c.add(cost.memory, float64(after.residentKB)/1024)
	c.add(cost.private, float64(after.privateKB)/1024)
	return seconds
}

// setOff sends a goal and waits until the controller is following it.
func (r *rig) setOff() *sentGoal {
	r.robot.pathAt, r.robot.cancelledAt = time.Time{}, time.Time{}
	goal := r.client.send()
	r.await("the controller to get a path", func() bool { return goal.done() || goal.accepted() && r.robot.following != nil })
	return goal
}

// expect waits for a goal's result. Figures from a drive that went wrong would mean nothing.
func (r *rig) expect(goal *sentGoal, status ros.GoalStatus) {
	r.await("the result", goal.done)
	if goal.status != status || r.robot.detours > 0 {
		r.fail(fmt.Errorf("a goal that should have %s is %s, after %d recoveries", status, goal.status, r.robot.detours))
	}
	r.await("the controller to be stopped", func() bool { return r.robot.following == nil })
}

func (r *rig) drive(c *contender, cost driveCost) {
	goal := r.setOff()
	r.pause(settleTime)
	feedbacks, paths := goal.feedbacks(), r.robot.paths
	seconds := r.read(c, cost.cost)
	c.add(cost.feedback, float64(goal.feedbacks()-feedbacks)/seconds)
	c.add(cost.paths, float64(r.robot.paths-paths)/seconds)
	goal.cancel()
	r.expect(goal, ros.GoalCanceled)
}

// react times one goal's start, and its cancel or its success.
func (r *rig) react(c *contender, cancel bool) {
	r.pause(tickPeriod + rand.N(tickPeriod))
	goal := r.setOff()
	c.addDelay(goalToPath, goal.sentAt, r.robot.pathAt)
	r.pause(2*tickPeriod + rand.N(tickPeriod))
	began := time.Now()
	if cancel {
		goal.cancel()
		r.expect(goal, ros.GoalCanceled)
		c.addDelay(cancelToController, began, r.robot.cancelledAt)
	} else {
		r.robot.finishFollowing(ros.GoalSucceeded)
		r.expect(goal, ros.GoalSucceeded)
		c.addDelay(successToResult, began, goal.doneAt)
	}
}
