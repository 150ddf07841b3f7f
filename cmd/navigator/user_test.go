//go:build dds

package main

import (
	"context"
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
)

var long = flag.Bool("long", false, "run the fault, soak and flood tests at full length")

type sentGoal = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]

// user is the test's own node.
type user struct {
	*ros.Node
	t      *testing.T
	client *ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newUser(t *testing.T, name string) *user {
	node := must(ros.NewNode(dds.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: msgs.Jazzy}}))
	t.Cleanup(func() { _ = node.Close() })
	u := &user{Node: node, t: t, client: must(ros.NewActionClient(node, msgs.NavigateToPoseAction, "navigate_to_pose"))}
	u.await("the navigator", func() bool { return u.client.Ready() == nil })
	return u
}

// await looks every few milliseconds, since a match or a stream wakes nobody.
func (u *user) await(what string, done func() bool) {
	u.t.Helper()
	for deadline := u.Steady() + patience; !u.SpinUntil(5*time.Millisecond, done); {
		require.Less(u.t, u.Steady(), deadline, "the wait for %s ran out", what)
	}
}

func (u *user) send(x float64, tree string) *sentGoal {
	pose := msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(x, 2, 0)}
	return u.client.Send(&msgs.NavigateToPoseGoal{Pose: pose, BehaviorTree: tree}, ros.GoalOptions{})
}

func (u *user) expect(status ros.GoalStatus, goal *sentGoal) {
	u.t.Helper()
	u.await("a result", goal.Done)
	require.NoError(u.t, goal.Err)
	require.Equal(u.t, status, goal.Status, goal.Result.ErrorMsg)
}

// statusList follows what an action's server says of its goals.
type statusList struct {
	*ros.Subscription
	entries []msgs.GoalStatus
	longest int
}

func (u *user) watch(action string) *statusList {
	l := &statusList{}
	l.Subscription = must(ros.Subscribe(u.Node, msgs.GoalStatusArrayMsg, action+"/_action/status", ros.LatchedQoS, ros.Prompt, func(m *msgs.GoalStatusArray) {
		l.entries, l.longest = slices.Clone(m.StatusList), max(l.longest, len(m.StatusList))
	}))
	return l
}

func (l *statusList) busy() bool {
	return slices.ContainsFunc(l.entries, func(e msgs.GoalStatus) bool { return !ros.GoalStatus(e.Status).Final() })
}

func (l *statusList) idle() bool { return !l.busy() }

func treeFile(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(path, []byte(`<root BTCPP_format="4"><BehaviorTree ID="T"><Sequence>`+body+`</Sequence></BehaviorTree></root>`), 0o600))
	return path
}

// runHere runs the navigator inside the test, where it can be given nodes and be measured.
func runHere(t *testing.T, app *cli.App, log io.Writer) {
	t.Setenv("ROS_LOG_DIR", t.TempDir())
	app.Stderr = log
	ctx, stop := context.WithCancel(context.Background())
	status := make(chan int)
	go func() { status <- app.Run(ctx, []string{"run", "--autostart", "--distro", "jazzy"}) }()
	t.Cleanup(func() {
		stop()
		require.Zero(t, <-status)
	})
}

// awaitServers waits until the navigator is active and has found the robot and its servers.
func (u *user) awaitServers() {
	u.await("a goal that succeeds", func() bool {
		goal := u.send(2.5, treeFile(u.t, `<ComputePathToPose goal="{goal}" path="{path}"/><Spin spin_dist="0"/>`))
		u.SpinUntil(patience, goal.Done)
		return goal.Status == ros.GoalSucceeded || u.SpinUntil(100*time.Millisecond, func() bool { return false })
	})
}
