package ros_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

type (
	spinClient  = ros.ActionClient[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	spinServer  = ros.ActionServer[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	spinHandler = ros.ActionHandler[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	sentSpin    = ros.ClientGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	servedSpin  = ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
)

// rig is a client and a server whose goals run until they are finished or cancelled. A goal with a
// negative yaw is rejected.
type rig struct {
	*testing.T
	*membus.Bus
	node   *ros.Node
	client *spinClient
	server *spinServer
	served []*servedSpin

	acceptAfter, stopAfter time.Duration
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, Bus: membus.New()}
	r.node = newNode(r.Bus, "client")
	r.client = must(ros.NewActionClient(r.node, msgs.SpinAction, "spin"))
	r.startServer()
	return r
}

func (r *rig) startServer() {
	node := newNode(r.Bus, "server")
	r.server = must(ros.NewActionServer(node, msgs.SpinAction, "spin", spinHandler{
		Accept: func(goal *msgs.SpinGoal, decide func(bool)) {
			node.NewTimer(func() { decide(goal.TargetYaw >= 0) }).After(r.acceptAfter)
		},
		Start: func(goal *servedSpin) { r.served = append(r.served, goal) },
		Cancel: func(goal *servedSpin) {
			node.NewTimer(func() { goal.Finish(ros.GoalCanceled, msgs.SpinResult{}) }).After(r.stopAfter)
		},
	}))
}

func (r *rig) pass(length time.Duration) { r.Bus.Run(length) }

func (r *rig) await(limit time.Duration, done func() bool) {
	r.Helper()
	require.True(r, r.RunUntil(limit, done), "not within %v", limit)
}

func (r *rig) send(options ros.GoalOptions) *sentSpin {
	return r.client.Send(&msgs.SpinGoal{TargetYaw: 1}, options)
}

func (r *rig) running() *sentSpin {
	goal := r.send(ros.GoalOptions{})
	r.await(time.Second, goal.Accepted)
	r.pass(10 * ms)
	return goal
}

// lose loses the next count messages of one kind on one of the action's endpoints.
func (r *rig) lose(kind membus.Kind, endpoint string, count int) {
	r.Latency = func(m membus.Message) time.Duration {
		if m.Kind == kind && strings.HasSuffix(m.Name, endpoint) && count > 0 {
			count--
			return membus.Lost
		}
		return membus.DefaultLatency
	}
}

func (r *rig) assertNoOrphan() {
	r.Helper()
	r.await(5*time.Second, r.client.Idle)
	require.Len(r, r.served, 1)
	assert.Equal(r, ros.GoalCanceled, r.served[0].Status())
}

func TestGoalRunsToItsResult(t *testing.T) {
	r, changes := newRig(t), 0
	goal, other := r.send(ros.GoalOptions{Changed: func() { changes++ }}), r.running()
	require.Len(t, r.served, 2)
	assert.Equal(t, float32(1), r.served[0].Request.TargetYaw)
	assert.True(t, r.server.WantsFeedback())

	r.served[0].Feedback(&msgs.SpinFeedback{AngularDistanceTraveled: 0.5})
	r.pass(2 * ms)
	r.client.DrainFeedback()
	assert.Equal(t, float32(0.5), goal.Feedback.AngularDistanceTraveled)
	assert.Zero(t, other.Feedback, "feedback goes to its own goal")

	r.pass(10 * time.Minute)
	require.False(t, goal.Done(), "slow is not dead")
	r.served[0].Finish(ros.GoalAborted, msgs.SpinResult{ErrorCode: 703})
	r.served[0].Finish(ros.GoalSucceeded, msgs.SpinResult{})
	r.await(2*ms, goal.Settled)
	assert.Equal(t, ros.GoalAborted, goal.Status)
	assert.EqualValues(t, 703, goal.Result.ErrorCode)
	assert.Equal(t, 2, changes)
	assert.False(t, other.Done())
}

func TestRejectedGoal(t *testing.T) {
	r := newRig(t)
	goal := r.client.Send(&msgs.SpinGoal{TargetYaw: -1}, ros.GoalOptions{})
	r.await(time.Second, goal.Settled)
	assert.ErrorIs(t, goal.Err, ros.ErrRejected)
	assert.Empty(t, r.served)
	assert.True(t, r.client.Idle())
}

func TestCancelledGoalSettlesOnlyWhenTheServerHasStopped(t *testing.T) {
	r := newRig(t)
	r.stopAfter = 3 * time.Second
	goal := r.running()
	goal.Cancel()
	r.pass(2 * time.Second)
	assert.Equal(t, ros.GoalCanceling, r.served[0].Status())
	assert.False(t, goal.Settled())
	r.assertNoOrphan()
	assert.Equal(t, ros.GoalCanceled, goal.Status)
}

func TestLateAcceptanceAfterACancel(t *testing.T) {
	for _, late := range []time.Duration{0, 500 * ms, 5 * time.Second, time.Minute} {
		r := newRig(t)
		r.acceptAfter = late
		goal := r.send(ros.GoalOptions{})
		goal.Cancel()
		r.await(late+time.Second, goal.Accepted)
		r.await(3*ms, func() bool { return r.served[0].Status() != ros.GoalExecuting })
		r.assertNoOrphan()
		assert.True(t, goal.Settled())
	}
}

func TestLateAcceptanceAfterATimeOut(t *testing.T) {
	r := newRig(t)
	r.acceptAfter = 5 * time.Second
	goal := r.send(ros.GoalOptions{AcceptWithin: 2 * time.Second})
	r.await(2200*ms, goal.Done)
	assert.GreaterOrEqual(t, r.Elapsed(), 2*time.Second)
	assert.False(t, goal.Settled(), "the server may yet start it")
	r.assertNoOrphan()
	assert.ErrorIs(t, goal.Err, ros.ErrTimeout)
}

func TestLostAcceptance(t *testing.T) {
	r := newRig(t)
	r.lose(membus.Reply, "send_goal", 1)
	goal := r.send(ros.GoalOptions{AcceptWithin: 2 * time.Second})
	r.assertNoOrphan()
	assert.ErrorIs(t, goal.Err, ros.ErrTimeout)
}

func TestLostGoalSettles(t *testing.T) {
	r := newRig(t)
	r.lose(membus.Request, "send_goal", 1)
	goal := r.send(ros.GoalOptions{AcceptWithin: 2 * time.Second})
	r.await(12*time.Second, goal.Settled)
	assert.ErrorIs(t, goal.Err, ros.ErrTimeout)
}

func TestLostCancelIsRepeated(t *testing.T) {
	r := newRig(t)
	r.lose(membus.Request, "cancel_goal", 2)
	r.running().Cancel()
	r.assertNoOrphan()
}

func TestLostResultIsAskedForAgain(t *testing.T) {
	r := newRig(t)
	r.lose(membus.Reply, "get_result", 1)
	goal := r.running()
	r.served[0].Finish(ros.GoalSucceeded, msgs.SpinResult{})
	r.await(3*time.Second, goal.Done)
	assert.Equal(t, ros.GoalSucceeded, goal.Status)
}

func TestBrieflyFrozenServerLosesNothing(t *testing.T) {
	r := newRig(t)
	goal := r.running()
	r.Freeze("/server")
	r.pass(8 * time.Second)
	r.Thaw("/server")
	r.pass(time.Second)
	r.served[0].Finish(ros.GoalSucceeded, msgs.SpinResult{})
	r.await(2*ms, goal.Done)
	assert.Equal(t, ros.GoalSucceeded, goal.Status)
}

func TestLongFrozenServerIsCancelledWhenItReturns(t *testing.T) {
	for name, send := range map[string]func(*rig) *sentSpin{
		"running":          (*rig).running,
		"not yet accepted": func(r *rig) *sentSpin { return r.send(ros.GoalOptions{}) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.DiscoveryDelay = 100 * ms
			goal := send(r)
			r.Freeze("/server")
			r.await(membus.Lease+time.Second, goal.Settled)
			assert.ErrorIs(t, goal.Err, ros.ErrServerGone)
			r.pass(time.Minute)
			r.Thaw("/server")
			r.assertNoOrphan()
		})
	}
}

func TestKilledServerFailsTheGoal(t *testing.T) {
	r := newRig(t)
	goal := r.running()
	r.Kill("/server")
	r.await(membus.Lease+time.Second, goal.Settled)
	assert.ErrorIs(t, goal.Err, ros.ErrServerGone)
	assert.ErrorIs(t, r.client.Ready(), ros.ErrNoServer)

	r.startServer()
	r.await(2*time.Second, r.client.Idle)
}

func TestRestartedServerIsNoticedThoughItNeverSeemedGone(t *testing.T) {
	r := newRig(t)
	goal := r.running()
	r.Kill("/server")
	r.startServer()
	r.await(3*time.Second, goal.Settled)
	assert.ErrorIs(t, goal.Err, ros.ErrForgotten)
	assert.True(t, r.running().Accepted())
}

func TestAdoptedGoalCanBeCancelled(t *testing.T) {
	r := newRig(t)
	id := r.running().ID
	r.Kill("/client")
	r.client = must(ros.NewActionClient(newNode(r.Bus, "client"), msgs.SpinAction, "spin"))
	r.client.Adopt(id, ros.GoalOptions{}).Cancel()
	r.assertNoOrphan()
}

func TestOldestOfTooManyGoalsIsCancelledAndDropped(t *testing.T) {
	r := newRig(t)
	oldest := r.running()
	for range 256 {
		r.send(ros.GoalOptions{})
	}
	r.pass(10 * ms)
	assert.ErrorContains(t, oldest.Err, "too many goals")
	assert.Equal(t, ros.GoalCanceled, r.served[0].Status())
}

func TestActionIsRemappedWholeOrByEndpoint(t *testing.T) {
	var byEndpoint []ros.Remap
	for _, part := range []string{"send_goal", "get_result", "cancel_goal", "feedback", "status"} {
		byEndpoint = append(byEndpoint, ros.Remap{From: "turn/_action/" + part, To: "spin/_action/" + part})
	}
	for _, remaps := range [][]ros.Remap{{{From: "turn", To: "spin"}}, byEndpoint} {
		node := must(ros.NewNode(newRig(t).Dial, ros.Config{Identity: ros.Identity{Name: "other"}, Remaps: remaps}))
		assert.NoError(t, must(ros.NewActionClient(node, msgs.SpinAction, "turn")).Ready())
	}
}
