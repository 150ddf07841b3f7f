//go:build dds

package main

import (
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/cli"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

const plan = `<ComputePathToPose goal="{goal}" path="{path}"/>`

// startServers starts a simulator whose sensors nobody hears, so that it stands for a server's process alone.
func startServers(t *testing.T) *process {
	args := []string{"sim", "--ros-args", "--log-level", "debug", "-r", "__node:=servers"}
	for _, topic := range []string{"/tf", "/tf_static", "/odom", "/scan"} {
		args = append(args, "-r", topic+":=/unheard"+topic)
	}
	servers := start(t, args...)
	servers.await("The robot is at")
	return servers
}

func TestServersStoppedContinuedAndKilled(t *testing.T) {
	// Each tree has a %v for how much there is to do; a server that takes no time is made to.
	cases := []struct {
		server, tree string
		brief        bool
	}{
		{"follow_path", plan + `<FollowPath path="{path}" name="%v"/>`, false},
		{"compute_path_to_pose", `<ComputePathToPose goal="{goal}" path="{path}" name="%v"/>`, true},
		{"spin", `<Spin spin_dist="%v" time_allowance="0"/>`, false},
		{"backup", `<BackUp backup_dist="%v" backup_speed="0.3" time_allowance="0"/>`, false},
		{"drive_on_heading", `<DriveOnHeading dist_to_travel="%v" speed="0.3" time_allowance="0"/>`, false},
		{"wait", `<Wait wait_duration="%v"/>`, false},
		{"smooth_path", plan + `<SmoothPath unsmoothed_path="{path}" smoothed_path="{path}" name="%v"/>`, true},
		{"is_path_valid", plan + `<IsPathValid path="{path}" name="%v"/>`, true},
		{"local_costmap/clear_entirely_local_costmap", `<ClearEntireCostmap service_name="local_costmap/clear_entirely_local_costmap" name="%v"/>`, true},
	}
	if !*long {
		cases = cases[:2]
	}
	transporttest.Loopback(t)
	start(t, "sim", "--base-only", "--ros-args", "-r", "sim/event:=unheard/event")
	servers := startServers(t)
	start(t, "run", "--autostart")
	u := newUser(t, "user")
	u.awaitServers()
	for _, c := range cases {
		t.Log(c.server)
		short, endless := treeFile(t, fmt.Sprintf(c.tree, 0.2)), treeFile(t, fmt.Sprintf(c.tree, 30)+`<Sleep msec="600000"/>`)
		status := u.watch(c.server)
		underWay := func(x float64, tree string, delay float64) *sentGoal {
			if c.brief {
				events := must(ros.NewPublisher(u.Node, msgs.StringMsg, "sim/event", ros.DefaultQoS))
				defer events.Close()
				u.SpinUntil(100*time.Millisecond, func() bool { return false }) // its side must match too
				u.await("the simulator", events.Matched)
				events.Publish(&msgs.String{Data: fmt.Sprintf("{do: delay, server: %s, seconds: %v}", c.server, delay)})
				servers.await("applied the event")
			}
			goal := u.send(x, tree)
			u.await("the acceptance", goal.Accepted)
			servers.await(c.server + " got")
			return goal
		}
		stopAWhile := func(meanwhile func()) {
			servers.signal(syscall.SIGSTOP)
			meanwhile()
			u.SpinUntil(300*time.Millisecond, func() bool { return false })
			servers.signal(syscall.SIGCONT)
		}
		servers.skipOutput()

		goal := underWay(2.3, short, 0.2)
		stopAWhile(func() {})
		u.expect(ros.GoalSucceeded, goal)

		goal = underWay(6, endless, 0.2)
		stopAWhile(goal.Cancel)
		u.expect(ros.GoalCanceled, goal)
		u.await("the server to be idle", status.idle)

		goal = underWay(6, endless, 600)
		servers.signal(syscall.SIGKILL)
		servers = startServers(t)
		u.expect(ros.GoalAborted, goal)
		assert.Contains(t, goal.Result.ErrorMsg, "(/"+c.server+")")
		u.awaitServers()
		u.expect(ros.GoalSucceeded, u.send(2.3, short))
		status.Close()
	}
}

func TestNavigatorEndedAndKilled(t *testing.T) {
	transporttest.Loopback(t)
	start(t, "sim")
	nav := start(t, "run", "--autostart")
	u := newUser(t, "user")
	u.awaitServers()
	controller, wait := u.watch("follow_path"), u.watch("wait")
	tree := treeFile(t, plan+`<Parallel><FollowPath path="{path}"/><Wait wait_duration="600"/></Parallel>`)

	u.send(19, tree)
	u.await("two server goals", func() bool { return controller.busy() && wait.busy() })
	nav.signal(syscall.SIGTERM)
	assert.Zero(t, nav.exitStatus())
	u.await("both to be cancelled", func() bool { return controller.idle() && wait.idle() })

	nav = start(t, "run", "--autostart")
	nav.await("Localized")
	u = newUser(t, "second_user")
	u.awaitServers()
	controller, spin := u.watch("follow_path"), u.watch("spin")
	u.send(19, "")
	u.await("the drive", controller.busy)
	nav.signal(syscall.SIGKILL)
	nav.exitStatus()
	spinner := must(ros.NewActionClient(u.Node, msgs.SpinAction, "spin"))
	u.await("the behavior server", func() bool { return spinner.Ready() == nil })
	others := spinner.Send(&msgs.SpinGoal{TargetYaw: 1000}, ros.GoalOptions{})
	u.await("another client's goal", spin.busy)
	require.True(t, controller.busy())

	start(t, "run").await("Cancelling the goal that an earlier navigator left running on /follow_path")
	u.await("the drive to be cancelled", controller.idle)
	assert.EqualValues(t, ros.GoalCanceled, controller.entries[len(controller.entries)-1].Status)
	assert.False(t, u.SpinUntil(300*time.Millisecond, others.Done))
}

// fragile is a user's node whose subscription panics once the robot moves.
type fragile struct{}

func (*fragile) Tick(*bt.Node) bt.Status { return bt.Running }

func (*fragile) Attach(env *kit.Env, n *bt.Node) error {
	_, err := ros.Subscribe(env.Node, msgs.OdometryMsg, "odom", ros.SensorQoS, ros.Prompt, func(m *msgs.Odometry) {
		if n.Status() == bt.Running && m.Twist.Twist.Linear.X > 0 {
			panic("too fast")
		}
	})
	return err
}

func TestPanicLeavesTheProcessServing(t *testing.T) {
	transporttest.Loopback(t)
	start(t, "sim")
	app := cli.New(dds.Dial)
	bt.Register(app.Nodes, bt.Spec{ID: "Fragile", Kind: bt.Action}, func() *fragile { return &fragile{} })
	runHere(t, app, io.Discard)
	u := newUser(t, "user")
	u.awaitServers()
	controller := u.watch("follow_path")

	goal := u.send(19, treeFile(t, plan+`<Parallel><FollowPath path="{path}"/><Fragile/></Parallel>`))
	u.expect(ros.GoalAborted, goal)
	assert.True(t, strings.HasSuffix(goal.Result.ErrorMsg, "panic: too fast"), goal.Result.ErrorMsg)
	u.await("the drive to be cancelled", func() bool { return len(controller.entries) == 1 && controller.idle() })
	u.expect(ros.GoalSucceeded, u.send(2.5, ""))
}
