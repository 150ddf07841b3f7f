package navigator

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

func TestUpdatesHideNoVerdictOfASlowController(t *testing.T) {
	t.Run("an abort", func(t *testing.T) {
		r := activeRig(t)
		r.lag(membus.Reply, "follow_path", 300*ms)
		goal := r.drive(treeFile(t, replanning))
		require.NoError(t, r.robot.Fail("follow_path", msgs.FollowPathFailedToMakeProgress))
		r.aborts(goal, 2*time.Second)
		assert.Equal(t, msgs.FollowPathFailedToMakeProgress, goal.Result.ErrorCode)
	})
	t.Run("an abort with no code", func(t *testing.T) {
		r := newRigOn(t, msgs.Humble, section())
		r.activate()
		r.lag(membus.Reply, "follow_path", 300*ms)
		goal := r.drive(treeFile(t, replanning))
		require.NoError(t, r.robot.Fail("follow_path", 0))
		r.aborts(goal, 3*time.Second)
	})
	t.Run("a success", func(t *testing.T) {
		r := activeRig(t)
		r.lag(membus.Reply, "follow_path", 300*ms)
		r.succeeds(r.sendNearby(treeFile(t, replanning)))
	})
}

func TestServerThatComesBackHoldsUpTheNextMotion(t *testing.T) {
	r := activeRig(t)
	goal := r.drive(treeFile(t, planOnce))
	r.bus.Freeze("/controller")
	r.aborts(goal, membus.Lease+time.Second)
	r.bus.Thaw("/controller")
	r.succeeds(r.send(treeFile(t, `<Spin spin_dist="0.1"/>`)))
	assert.Greater(t, r.callsTo("spin", 0)[0].At, r.callsTo("follow_path", 0)[0].EndedAt)
	assert.Empty(t, r.running())
}

func TestCancelOutlivesACleanUp(t *testing.T) {
	r := activeRig(t)
	r.drive("")
	r.bus.Freeze("/controller")
	r.bus.Run(membus.Lease - time.Second)
	require.NoError(t, r.trigger(lifecycle.Deactivate))
	require.NoError(t, r.trigger(lifecycle.Cleanup))
	r.bus.Run(time.Minute)
	r.bus.Thaw("/controller")
	r.bus.Run(time.Second)
	assert.Empty(t, r.running())
}

func TestShutdownWaitsToCancelAGoalThatMovesNothing(t *testing.T) {
	r := activeRig(t)
	require.NoError(t, r.robot.Delay("wait", 500*ms))
	r.send(treeFile(t, `<Wait wait_duration="60"/>`))
	r.bus.Run(100 * ms)
	require.NoError(t, r.trigger(lifecycle.Shutdown))
	assert.Equal(t, sim.Canceled, r.callsTo("wait", 0)[0].Outcome)
}

func TestFastSimulationIsNoSilence(t *testing.T) {
	r := activeRig(t, "transform_staleness: 0.0")
	r.simulate(300)
	r.succeeds(r.send(treeFile(t, `<Spin spin_dist="1"/>`)))
}

func TestRespawnCancelsItsOwnMotionAndNobodyElses(t *testing.T) {
	r := activeRig(t)
	r.drive("")
	others := must(ros.NewActionClient(r.user, msgs.SpinAction, "spin")).Send(&msgs.SpinGoal{TargetYaw: 100}, ros.GoalOptions{})
	r.bus.Kill("/" + NodeName)
	r.bus.Run(2 * time.Second)
	require.ElementsMatch(t, []string{"follow_path", "spin"}, r.running())

	r.bus.DiscoveryDelay = 300 * ms
	r.spawn(nil)
	r.bus.Run(time.Second)
	assert.Equal(t, lifecycle.Unconfigured, r.nav.Lifecycle.State())
	assert.Equal(t, []string{"spin"}, r.running())
	assert.False(t, others.Done())

	r.bus.Run(membus.Lease)
	r.bus.Latency = func(m membus.Message) time.Duration {
		assert.False(t, m.To == "/"+NodeName && strings.HasSuffix(m.Name, "/status"), "it still listens to %s", m.Name)
		return membus.DefaultLatency
	}
	r.activate()
	others.Cancel()
	r.bus.Run(time.Second)
	r.succeeds(r.sendNearby(""))
}

func TestRespawnMovesOnlyOnceTheOldMotionHasEnded(t *testing.T) {
	r := activeRig(t)
	r.drive(treeFile(t, planOnce))
	r.lag(membus.Request, "follow_path/_action/cancel_goal", 1800*ms)
	r.spawn(nil)
	r.activate()
	r.succeeds(r.send(treeFile(t, `<Spin spin_dist="0.1"/>`)))
	assert.Greater(t, r.callsTo("spin", 0)[0].At, r.callsTo("follow_path", 0)[0].EndedAt)
	assert.Empty(t, r.running())
}

func TestEveryGoalOfAFloodGetsOneAnswer(t *testing.T) {
	const clients, each = 4, 750
	r := activeRig(t)
	longestGap, tree := r.watchBond(), treeFile(t, planOnce)
	var goals []*sentGoal
	answers := map[msgs.UUID]int{}
	r.nav.Observe(func(event Event) {
		if event.Kind == GoalEnded {
			answers[event.Goal.ID]++
		}
	})
	longestList := 0
	r.bus.Tap(func(m membus.Message) {
		if m.Name == "/navigate_to_pose/_action/status" {
			var list msgs.GoalStatusArray
			require.NoError(t, msgs.GoalStatusArrayMsg.Unmarshal(r.distro, m.Data, &list))
			longestList = max(longestList, len(list.StatusList))
		}
	})
	for i := range clients {
		client := must(ros.NewActionClient(r.node(fmt.Sprint("client", i), nil), msgs.NavigateToPoseAction, toPoseAction))
		for n := range each {
			r.bus.After(time.Duration(n*clients+i)*ms, func() {
				// Replacements, goals for another tree or none, and cancels.
				request := msgs.NavigateToPoseGoal{Pose: onMap(nearby), BehaviorTree: [...]string{"", "", "", tree, "missing.xml"}[(n+i)%5]}
				if goals = append(goals, client.Send(&request, ros.GoalOptions{})); n%7 == i {
					goals[len(goals)-1].Cancel()
				}
			})
		}
	}
	r.bus.Run(clients * each * ms)
	for _, goal := range goals {
		assert.True(t, r.finish(goal).Final(), goal.Err)
		assert.Equal(t, 1, answers[goal.ID])
	}
	r.log.Reset()
	assert.Len(t, goals, clients*each)
	assert.LessOrEqual(t, longestGap(), 101*ms)
	assert.Less(t, longestList, 40)
	r.bus.Run(time.Second)
	assert.Empty(t, r.running())
}

func TestGoalRightAfterACancelIsNotSweptAwayWithIt(t *testing.T) {
	for _, body := range []string{planOnce, `<Wait wait_duration="0.1"/>`} {
		r, tree := activeRig(t), treeFile(t, body)
		r.sendNearby(tree).Cancel()
		r.bus.Run(2500 * time.Microsecond)
		r.succeeds(r.sendNearby(tree))
	}
}
