//go:build dds

package main

import (
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

func TestThreeProcessesOverDDS(t *testing.T) {
	transporttest.Loopback(t)
	robot := start(t, "sim", "--ros-args", "--log-level", "debug")
	robot.await("The robot is at")
	nav := start(t, "run", "--autostart")
	nav.await("Localized")

	drive := start(t, "goal", "3", "2")
	drive.await("Goal succeeded")
	assert.Equal(t, 0, drive.exitStatus())

	long := start(t, "goal", "21.5", "11.5")
	long.await("m to go")
	user, err := ros.NewNode(dds.Dial, ros.Config{Identity: ros.Identity{Name: "user", Distro: msgs.Jazzy}})
	require.NoError(t, err)
	defer user.Close()
	selector, err := ros.NewPublisher(user, msgs.StringMsg, "planner_selector", ros.LatchedQoS)
	require.NoError(t, err)
	selector.Publish(&msgs.String{Data: "ThetaStar"})
	robot.await("planner_id:ThetaStar")

	var floor *msgs.OccupancyGrid
	_, err = ros.Subscribe(user, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Prompt, func(message *msgs.OccupancyGrid) { floor = message })
	require.NoError(t, err)
	require.True(t, user.SpinUntil(patience, func() bool { return floor != nil }))
	assert.Contains(t, floor.Data, int8(100), "the simulator shows its walls")

	long.signal(syscall.SIGINT)
	long.await("Goal canceled")
	assert.Equal(t, 1, long.exitStatus())

	interrupted := start(t, "goal", "21.5", "11.5")
	interrupted.await("m to go")
	nav.signal(syscall.SIGTERM)
	assert.Equal(t, 0, nav.exitStatus())
	interrupted.await("Goal aborted")

	var odometry *msgs.Odometry
	_, err = ros.Subscribe(user, msgs.OdometryMsg, "odom", ros.SensorQoS, ros.Prompt, func(message *msgs.Odometry) { odometry = message })
	require.NoError(t, err)
	assert.True(t, user.SpinUntil(10*time.Second, func() bool { return odometry != nil && odometry.Twist.Twist == msgs.Twist{} }),
		"the robot stands still once the navigator has gone")
}

func TestGoalWaitsForActivation(t *testing.T) {
	transporttest.Loopback(t)
	start(t, "sim").await("The robot is at")
	nav := start(t, "run", "--autostart")
	nav.await("Localized")
	u := newUser(t, "manager")
	states := must(ros.NewClient(u.Node, msgs.ChangeStateSrv, "bt_navigator/change_state"))
	change := func(transition uint8) {
		u.await("the navigator", func() bool { return states.Ready() == nil })
		done := false
		must(states.Call(&msgs.ChangeStateRequest{Transition: msgs.Transition{ID: transition}}, func(*msgs.ChangeStateResponse, error) { done = true }))
		u.await("the transition", func() bool { return done })
	}
	change(msgs.TransitionDeactivate)
	drive := start(t, "goal", "2.5", "2", "--wait", "1m")
	nav.await("the navigator is not active")
	change(msgs.TransitionActivate)
	drive.await("Goal succeeded")
}
