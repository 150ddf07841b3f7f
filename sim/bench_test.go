package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// bench is a simulator and a client of it.
type bench struct {
	t *testing.T
	*sim.Sim
	bus    *membus.Bus
	client *ros.Node
	calls  []*sim.Call
}

func newBench(t *testing.T, distro msgs.Distro, config sim.Config) *bench {
	b := &bench{t: t, bus: membus.New()}
	node := func(name string) *ros.Node {
		n, err := ros.NewNode(b.bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: distro}})
		require.NoError(t, err)
		return n
	}
	if config.Start == (grid.Pose{}) {
		config.Start = grid.WarehouseStart
	}
	config.OnCall = func(call *sim.Call) { b.calls = append(b.calls, call) }
	var err error
	b.Sim, err = sim.New(node("sim"), config)
	require.NoError(t, err)
	b.client = node("client")
	b.bus.Run(100 * time.Millisecond)
	return b
}

func (b *bench) lastCall() *sim.Call { return b.calls[len(b.calls)-1] }

func actionClient[G, R, F any](b *bench, kind msgs.Action[G, R, F], name string) *ros.ActionClient[G, R, F] {
	client, err := ros.NewActionClient(b.client, kind, name)
	require.NoError(b.t, err)
	b.bus.Run(10 * time.Millisecond)
	return client
}

func await[G, R, F any](b *bench, goal *ros.ClientGoal[G, R, F]) *ros.ClientGoal[G, R, F] {
	require.True(b.t, b.bus.RunUntil(5*time.Minute, goal.Done), "the goal never ended")
	return goal
}

func act[G, R, F any](b *bench, kind msgs.Action[G, R, F], name string, request *G) *ros.ClientGoal[G, R, F] {
	client := actionClient(b, kind, name)
	defer client.Close()
	return await(b, client.Send(request, ros.GoalOptions{}))
}

func ask[Q, R any](b *bench, kind msgs.Service[Q, R], name string, request *Q) (response *R) {
	client, err := ros.NewClient(b.client, kind, name)
	require.NoError(b.t, err)
	defer client.Close()
	b.bus.Run(10 * time.Millisecond)
	_, err = client.Call(request, func(r *R, _ error) { response = r })
	require.NoError(b.t, err)
	require.True(b.t, b.bus.RunUntil(time.Minute, func() bool { return response != nil }))
	return response
}

func publisher[T any](b *bench, kind msgs.Type[T], topic string) *ros.Publisher[T] {
	p, err := ros.NewPublisher(b.client, kind, topic, ros.DefaultQoS)
	require.NoError(b.t, err)
	b.bus.Run(10 * time.Millisecond)
	return p
}

func listen[T any](b *bench, kind msgs.Type[T], topic string, receive func(*T)) {
	_, err := ros.Subscribe(b.client, kind, topic, ros.DefaultQoS, ros.Prompt, receive)
	require.NoError(b.t, err)
}

func onMap(p grid.Pose) msgs.PoseStamped {
	return msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(p.X, p.Y, p.Yaw)}
}

func (b *bench) plan(goal grid.Pose) *msgs.ComputePathToPoseResult {
	return act(b, msgs.ComputePathToPoseAction, "compute_path_to_pose", &msgs.ComputePathToPoseGoal{Goal: onMap(goal)}).Result
}

func (b *bench) follow(path msgs.Path) ros.GoalStatus {
	return act(b, msgs.FollowPathAction, "follow_path", &msgs.FollowPathGoal{Path: path}).Status
}

func (b *bench) valid(path msgs.Path) bool {
	return ask(b, msgs.IsPathValidSrv, "is_path_valid", &msgs.IsPathValidRequest{Path: path, MaxCost: 254}).IsValid
}
