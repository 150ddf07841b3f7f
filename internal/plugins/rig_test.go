package plugins_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/internal/plugins"
	"btnav/msgs"
	"btnav/ros"
	"btnav/scenario"
	"btnav/sim"
)

type (
	plugin   = plugins.Plugin
	instance = plugins.Instance
	goal     = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
)

const (
	plan   = `<ComputePathToPose goal="{goal}" path="{path}"/>`
	follow = `<FollowPath path="{path}"/>`
	drive  = `<Sequence>` + plan + follow + `</Sequence>`
)

// rig is an active navigator whose plugin_lib_names has the library "mine", and its robot.
type rig struct {
	*scenario.Rig
	plugins.StandIn
	t      *testing.T
	log    strings.Builder
	calls  []*sim.Call
	user   *ros.Node
	client *ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
}

func newRig(t *testing.T, mine []plugin, assignments ...string) *rig {
	r, s := &rig{t: t}, scenario.New()
	r.Libraries = map[string][]plugin{"mine": mine, "explosive": nil}
	s.Start, s.Distro = grid.At(2, 2.5, 0), msgs.Jazzy
	for _, assignment := range append([]string{"plugin_lib_names:=[nav2_spin_action_bt_node, mine]"}, assignments...) {
		require.NoError(t, s.Params.AddAssignment(assignment))
	}
	var err error
	r.Rig, err = scenario.NewRig(s, scenario.RigOptions{
		Log: slog.NewTextHandler(&r.log, nil), Autostart: true, PluginHost: r.Launch,
		Robot: func(_ *ros.Node, config *sim.Config) {
			config.OnCall = func(call *sim.Call) { r.calls = append(r.calls, call) }
		},
	})
	require.NoError(t, err)
	r.StandIn.Node, err = r.NewNode("plugins")
	require.NoError(t, err)
	r.user, err = r.NewNode("user")
	require.NoError(t, err)
	r.client, err = ros.NewActionClient(r.user, msgs.NavigateToPoseAction, "navigate_to_pose")
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(r.log.String())
		}
	})
	r.Bus.Run(time.Second)
	require.Equal(t, lifecycle.Active, r.Navigator.Lifecycle.State())
	return r
}

func treeFile(t testing.TB, body string) string {
	path := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(path, []byte(`<root BTCPP_format="4"><BehaviorTree ID="Main">`+body+`</BehaviorTree></root>`), 0o600))
	return path
}

func (r *rig) sendTo(x float64, tree string) *goal {
	pose := msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(x, 2.5, 0)}
	return r.client.Send(&msgs.NavigateToPoseGoal{Pose: pose, BehaviorTree: tree}, ros.GoalOptions{})
}

func (r *rig) send(body string) *goal { return r.sendTo(5, treeFile(r.t, body)) }

// until returns how long it took.
func (r *rig) until(done func() bool) time.Duration {
	r.t.Helper()
	began := r.Bus.Elapsed()
	require.True(r.t, r.Bus.RunUntil(2*time.Minute, done), "it never happened")
	return r.Bus.Elapsed() - began
}

func (r *rig) succeeds(g *goal) {
	r.t.Helper()
	r.until(g.Done)
	require.Equal(r.t, ros.GoalSucceeded, g.Status, g.Result.ErrorMsg)
}

func (r *rig) fails(g *goal) (reason string) {
	r.t.Helper()
	r.until(g.Done)
	require.Equal(r.t, ros.GoalAborted, g.Status)
	return g.Result.ErrorMsg
}

func (r *rig) moving() bool { return r.Sim.Velocity() != sim.Velocity{} }

func (r *rig) callsTo(server string) (calls []*sim.Call) {
	for _, call := range r.calls {
		if call.Server == server {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *rig) trigger(name string) {
	client, err := ros.NewClient(r.user, msgs.TriggerSrv, "/bt_navigator/"+name)
	require.NoError(r.t, err)
	succeeded := false
	_, err = client.Call(&msgs.TriggerRequest{}, func(response *msgs.TriggerResponse, _ error) { succeeded = response.Success })
	require.NoError(r.t, err)
	r.until(func() bool { return succeeded })
}

func condition(id string, holds func(*instance) bool) plugin {
	return plugin{ID: id, Kind: bt.Condition, Tick: func(i *instance) bt.Status { return bt.StatusOf(holds(i)) }}
}

func always(*instance) bool { return true }

func port(name string, direction bt.Direction, typeName string) bt.PortModel {
	return bt.PortModel{Name: name, Direction: direction, Type: typeName}
}

// awaitGoal is the rest of a BtActionNode, which takes a cancel for a success.
func awaitGoal(i *instance) bt.Status {
	if !i.Goal.Final() {
		return bt.Running
	}
	return bt.StatusOf(i.Goal != ros.GoalAborted)
}

var fullTurn = msgs.SpinGoal{TargetYaw: 6, TimeAllowance: time.Minute}

// twirl spins the robot, and calls meanwhile at each later tick. It never cancels its goal.
func twirl(meanwhile func(*instance)) plugin {
	return plugin{ID: "Twirl", Tick: func(i *instance) bt.Status {
		if i.Status != bt.Running {
			plugins.SendGoal(i, msgs.SpinAction, "spin", fullTurn, false)
		} else if meanwhile != nil {
			meanwhile(i)
		}
		return awaitGoal(i)
	}}
}

// faults are the ways to go wrong, by what the failure says.
var faults = map[string]func(*instance){
	"its plugin's tick threw: out of cheese":         func(*instance) { panic("out of cheese") },
	"its plugin did not return within 2s":            func(i *instance) { i.Sleep(time.Hour) },
	"its plugin crashed (signal: segmentation fault": func(*instance) { panic(plugins.Crash{}) },
}
