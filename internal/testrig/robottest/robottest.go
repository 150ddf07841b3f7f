// Package robottest runs a navigator and the simulated robot in virtual time, for observers' tests.
package robottest

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/scenario"
	"btnav/sim"
)

// Robot is an active navigator, its robot, and a node for the test's own endpoints.
type Robot struct {
	*membus.Bus
	Nav    *navigator.Navigator
	Sim    *sim.Sim
	Client *ros.Node
	Log    strings.Builder

	t testing.TB
}

// Goal is a goal that was sent.
type Goal = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]

// Start attaches an observer to a navigator with the given name:=value parameters, and activates it.
func Start(t testing.TB, attach func(*navigator.Navigator), assignments ...string) *Robot {
	r, s := &Robot{t: t}, scenario.New()
	s.Start = grid.At(2, 2.5, 0)
	for _, assignment := range assignments {
		require.NoError(t, s.Params.AddAssignment(assignment))
	}
	rig, err := scenario.NewRig(s, scenario.RigOptions{Log: slog.NewTextHandler(&r.Log, nil), Autostart: true})
	require.NoError(t, err)
	r.Bus, r.Nav, r.Sim = rig.Bus, rig.Navigator, rig.Sim
	attach(r.Nav)
	r.Client, err = rig.NewNode("client")
	require.NoError(t, err)
	t.Cleanup(func() {
		r.Nav.Lifecycle.Shutdown(nil)
		r.Run(5 * time.Second)
	})
	r.Run(time.Second)
	require.Equal(t, lifecycle.Active, r.Nav.Lifecycle.State(), r.Log.String())
	return r
}

// Navigate sends a goal 4 m ahead, for a tree file or, with "", the default tree.
func (r *Robot) Navigate(tree string) *Goal {
	client, err := ros.NewActionClient(r.Client, msgs.NavigateToPoseAction, "navigate_to_pose")
	require.NoError(r.t, err)
	r.Await(func() bool { return client.Ready() == nil })
	pose := msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(6, 2.5, 0)}
	return client.Send(&msgs.NavigateToPoseGoal{Pose: pose, BehaviorTree: tree}, ros.GoalOptions{AcceptWithin: time.Second})
}

// Trigger calls one of the navigator's std_srvs/Trigger services.
func (r *Robot) Trigger(name string) {
	client, err := ros.NewClient(r.Client, msgs.TriggerSrv, "/"+navigator.NodeName+"/"+name)
	require.NoError(r.t, err)
	r.Await(func() bool { return client.Ready() == nil })
	succeeded := false
	_, err = client.Call(&msgs.TriggerRequest{}, func(response *msgs.TriggerResponse, err error) { succeeded = err == nil && response.Success })
	require.NoError(r.t, err)
	r.Await(func() bool { return succeeded })
}

// Await runs until done, and fails the test after a virtual minute.
func (r *Robot) Await(done func() bool) {
	r.t.Helper()
	require.True(r.t, r.RunUntil(time.Minute, done), "it never happened; the log:\n%s", &r.Log)
}

// Moving reports whether the robot is.
func (r *Robot) Moving() bool { return r.Sim.Velocity() != sim.Velocity{} }
