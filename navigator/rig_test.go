package navigator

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
	"btnav/internal/roslog"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
	"btnav/sim"
)

type sentGoal = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]

// rig is a navigator, a simulated robot and a client, in virtual time.
type rig struct {
	testing.TB
	bus    *membus.Bus
	nav    *Navigator
	robot  *sim.Sim
	user   *ros.Node
	client *ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
	log    strings.Builder
	calls  []*sim.Call
	driven bool

	distro  msgs.Distro
	sources params.Sources
	// controller is the node that serves follow_path, so that it can be frozen or killed alone.
	controller *ros.Node
}

// newRig returns an unconfigured navigator; yaml is a whole parameter file.
func newRig(tb testing.TB, yaml string) *rig { return newRigOn(tb, msgs.Jazzy, yaml) }

func newRigOn(tb testing.TB, distro msgs.Distro, yaml string) *rig {
	r := &rig{TB: tb, bus: membus.New(), distro: distro}
	require.NoError(tb, r.sources.AddYAML("params.yaml", []byte(yaml)))
	robot := r.node("robot", nil)
	r.controller = r.node("controller", nil)
	var err error
	r.robot, err = sim.New(robot, sim.Config{
		Host: func(server string) *ros.Node {
			if server == "follow_path" {
				return r.controller
			}
			return robot
		},
		Start:    grid.WarehouseStart,
		OnCall:   func(call *sim.Call) { r.calls = append(r.calls, call) },
		OnMotion: func(moving bool) { r.driven = moving },
	})
	require.NoError(tb, err)
	r.spawn(nil)
	r.user = r.node("user", nil)
	r.client, err = ros.NewActionClient(r.user, msgs.NavigateToPoseAction, toPoseAction)
	require.NoError(tb, err)
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Log(r.log.String())
		}
	})
	return r
}

func (r *rig) node(name string, log *slog.Logger) *ros.Node {
	n, err := ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: r.distro}, Log: log})
	require.NoError(r, err)
	return n
}

// spawn starts a navigator, having killed the one that was there.
func (r *rig) spawn(registry *bt.Registry) {
	r.bus.Kill("/" + NodeName)
	var err error
	r.nav, err = New(r.node(NodeName, slog.New(roslog.NewHandler(&r.log, NodeName, slog.LevelInfo))), Config{Params: &r.sources, Registry: registry})
	require.NoError(r, err)
}

// activeRig returns a navigator that is ready for goals; each setting is a `name: value` line.
func activeRig(tb testing.TB, settings ...string) *rig {
	r := newRig(tb, section(settings...))
	r.activate()
	return r
}

func section(settings ...string) string {
	return "bt_navigator:\n  ros__parameters:\n    " + strings.Join(append(settings, "use_sim_time: false"), "\n    ") + "\n"
}

func (r *rig) activate() {
	require.NoError(r, r.trigger(lifecycle.Configure))
	require.NoError(r, r.trigger(lifecycle.Activate))
	r.bus.Run(time.Second)
}

func (r *rig) trigger(transition lifecycle.Transition) (outcome error) {
	done := false
	r.nav.Lifecycle.Trigger(transition, func(err error) { done, outcome = true, err })
	r.until(func() bool { return done })
	return outcome
}

func (r *rig) until(done func() bool) {
	r.Helper()
	require.True(r, r.bus.RunUntil(10*time.Minute, done), "the wait ran out")
}

func onMap(pose grid.Pose) msgs.PoseStamped {
	return msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(pose.X, pose.Y, pose.Yaw)}
}

func (r *rig) sendTo(pose msgs.PoseStamped, tree string) *sentGoal {
	return r.client.Send(&msgs.NavigateToPoseGoal{Pose: pose, BehaviorTree: tree}, ros.GoalOptions{})
}

func (r *rig) send(tree string) *sentGoal { return r.sendTo(onMap(grid.WarehouseGoal), tree) }

func (r *rig) finish(goal *sentGoal) ros.GoalStatus {
	r.Helper()
	r.until(goal.Done)
	return goal.Status
}

func (r *rig) call(service string) *msgs.TriggerResponse {
	client, err := ros.NewClient(r.user, msgs.TriggerSrv, service)
	require.NoError(r, err)
	defer client.Close()
	r.until(func() bool { return client.Ready() == nil })
	var answer *msgs.TriggerResponse
	_, err = client.Call(&msgs.TriggerRequest{}, func(response *msgs.TriggerResponse, _ error) { answer = response })
	require.NoError(r, err)
	r.until(func() bool { return answer != nil })
	return answer
}

// callsTo lists what one server has received since the given time.
func (r *rig) callsTo(server string, since time.Duration) (calls []*sim.Call) {
	for _, call := range r.calls {
		if call.Server == server && call.At >= since {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r *rig) moving() bool { return r.driven }

func treeFile(tb testing.TB, body string) string {
	return writeTree(tb, filepath.Join(tb.TempDir(), "tree.xml"), body)
}

func writeTree(tb testing.TB, path, body string) string {
	return writeFile(tb, path, "<root BTCPP_format=\"4\"><BehaviorTree ID=\"Main\">\n"+body+"\n</BehaviorTree></root>\n")
}

func writeFile(tb testing.TB, path, text string) string {
	require.NoError(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

const planOnce = `<Sequence><ComputePathToPose goal="{goal}" path="{path}"/><FollowPath path="{path}"/></Sequence>`
