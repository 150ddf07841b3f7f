package navigator

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros/membus"
)

const untilNear = `<ReactiveFallback><GoalReached/>` + planOnce + `</ReactiveFallback>`

func TestDriveThatWasCancelledIsNoArrival(t *testing.T) {
	for body, reason := range map[string]string{
		planOnce: "FollowPath (/follow_path) failed: another client cancelled the goal",
		`<ForceSuccess>` + planOnce + `</ForceSuccess>`: "its drive was cancelled on the way",
	} {
		r := activeRig(t)
		goal := r.drive(treeFile(t, body))
		require.NoError(t, r.robot.CancelGoals("follow_path"))
		assert.Contains(t, r.aborts(goal, time.Second), reason)
	}
	r := activeRig(t)
	goal := r.drive(treeFile(t, `<ParallelAll>`+planOnce+`<Delay delay_msec="2000"><CancelControl/></Delay></ParallelAll>`))
	assert.Contains(t, r.aborts(goal, 2*time.Second), "its drive was cancelled on the way")
}

func TestPoseKeptFromAnEarlierGoalIsNoArrival(t *testing.T) {
	r := activeRig(t)
	tree := treeFile(t, `<Sequence>
		<Fallback><SetBlackboard value="{first}" output_key="target"/><Script code="first := goal; target := goal"/></Fallback>
		<ComputePathToPose goal="{target}" path="{path}"/><FollowPath path="{path}"/></Sequence>`)
	r.succeeds(r.sendNearby(tree))
	assert.Contains(t, r.aborts(r.send(tree), 10*time.Second), "kept from an earlier goal")
	r.succeeds(r.sendNearby(tree))
}

func TestSuccessNeedsAConfirmedStop(t *testing.T) {
	r := activeRig(t)
	r.lag(membus.Request, "follow_path/_action/cancel_goal", time.Minute)
	goal := r.send(treeFile(t, strings.Replace(untilNear, "<GoalReached", `<GoalReached goal_reached_tol="5"`, 1)))
	assert.Contains(t, r.aborts(goal, time.Minute), "/follow_path has not confirmed that it stopped")
}

func TestRobotThatStopsBeyondItsGoalGoesBack(t *testing.T) {
	r, tree := activeRig(t), treeFile(t, untilNear)
	r.drive(tree)
	r.bus.Run(3 * time.Second)
	r.lag(membus.Request, "follow_path/_action/cancel_goal", 1500*ms)
	here := r.robot.Pose()
	r.succeeds(r.sendTo(onMap(here), tree))
	assert.Less(t, r.robot.Pose().Distance(here.Point), 0.3)
}

func TestSecondNavigatorLeavesALiveDriveAlone(t *testing.T) {
	r := activeRig(t)
	goal := r.drive(treeFile(t, planOnce))
	r.bus.DiscoveryDelay = 300 * ms
	second := must(New(r.node(NodeName, nil), Config{}))
	r.bus.Run(time.Second)
	assert.True(t, second.Stopped(), "it does not wait for that drive either")
	r.succeeds(goal)
	assert.Contains(t, r.log.String(), "Another process is running as /bt_navigator")
}

func TestRespawnCancelsEveryKindOfMotion(t *testing.T) {
	for _, body := range []string{
		`<Spin spin_dist="100" time_allowance="100"/>`, `<BackUp backup_dist="0.5" time_allowance="100"/>`,
		`<DriveOnHeading dist_to_travel="2" time_allowance="100"/>`, `<AssistedTeleop time_allowance="100"/>`,
	} {
		r := activeRig(t)
		r.send(treeFile(t, body))
		r.bus.Run(time.Second)
		require.Len(t, r.running(), 1)
		r.spawn(nil)
		r.bus.Run(time.Second)
		assert.Equal(t, lifecycle.Unconfigured, r.nav.Lifecycle.State())
		assert.Empty(t, r.running(), body)
	}
}

func TestUpdatesHideNoStallOnHumble(t *testing.T) {
	for _, late := range []time.Duration{30 * ms, 90 * ms, 150 * ms} {
		r := newRigOn(t, msgs.Humble, section())
		r.activate()
		r.bus.Latency = func(m membus.Message) time.Duration {
			if strings.Contains(m.Name, "follow_path") {
				return late
			}
			return membus.DefaultLatency
		}
		goal := r.drive(treeFile(t, replanning))
		r.robot.SetStalled(true)
		r.aborts(goal, 11*time.Second)
		assert.Contains(t, r.log.String(), "FollowPath (/follow_path) failed")
	}
}

func TestDistanceRemainingIsNeverUnderTheStraightLine(t *testing.T) {
	r, tree := activeRig(t), treeFile(t, planOnce)
	require.NoError(t, r.robot.Delay("compute_path_to_pose", time.Second))
	for _, target := range []grid.Pose{nearby, grid.WarehouseGoal} {
		goal := r.sendTo(onMap(target), tree)
		for range 15 {
			r.bus.Run(100 * ms)
			r.client.DrainFeedback()
			assert.GreaterOrEqual(t, float64(goal.Feedback.DistanceRemaining), r.robot.Pose().Distance(target.Point)-0.05)
		}
	}
}

func TestGoalsOrientationIsNormalized(t *testing.T) {
	for given, want := range map[msgs.Quaternion]msgs.Quaternion{{Z: 2, W: 2}: {Z: math.Sqrt2 / 2, W: math.Sqrt2 / 2}, {}: {W: 1}} {
		r, pose := activeRig(t), onMap(nearby)
		pose.Pose.Orientation = given
		r.succeeds(r.sendTo(pose, treeFile(t, planOnce)))
		got, _ := r.nav.kinds[0].last.keys.goal.Get()
		assert.InDeltaSlice(t, []float64{want.Z, want.W}, []float64{got.Pose.Orientation.Z, got.Pose.Orientation.W}, 1e-12)
	}
}

func TestOurOwnStallIsNoLossOfLocalization(t *testing.T) {
	r := activeRig(t)
	goal := r.drive(treeFile(t, planOnce))
	// As after SIGSTOP, the middleware has yet to catch up at the first tick.
	r.bus.Latency = func(m membus.Message) time.Duration {
		if m.Name == "/tf" && m.To == "/"+NodeName {
			return membus.Lost
		}
		return membus.DefaultLatency
	}
	r.bus.Freeze("/" + NodeName)
	r.bus.Run(5 * time.Second)
	r.bus.Thaw("/" + NodeName)
	r.bus.Run(100 * ms)
	r.bus.Latency = nil
	r.succeeds(goal)
	assert.NotContains(t, r.log.String(), "lost")
}
