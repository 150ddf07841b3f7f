package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

var noOptions ros.GoalOptions

func TestPlansSmoothsValidatesAndFollows(t *testing.T) {
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		b := newBench(t, distro, sim.Config{})
		smoothed := act(b, msgs.SmoothPathAction, "smooth_path", &msgs.SmoothPathGoal{Path: b.plan(grid.WarehouseGoal).Path}).Result.Path
		require.True(t, b.valid(smoothed))
		require.Equal(t, ros.GoalSucceeded, b.follow(smoothed))
		assert.Less(t, b.Pose().Distance(grid.WarehouseGoal.Point), 0.05)
		assert.InDelta(t, grid.WarehouseGoal.Yaw, b.Pose().Yaw, 0.05)
		assert.Equal(t, b.calls[0].PathOut, b.calls[1].PathIn)
		assert.NotEqual(t, b.calls[1].PathIn, b.calls[1].PathOut)
		assert.Equal(t, sim.Fields{"poses": float64(len(smoothed.Poses)), "end": []any{21.5, 11.5}}, b.lastCall().Request["path"])
	}
}

func TestEveryPlanCanBeFollowed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	b := newBench(t, msgs.Jazzy, sim.Config{})
	for range 40 {
		x, y := 24*random.Float64(), 14*random.Float64()
		if box := grid.NewBox(x, y, x+1, y+1); box.Distance(b.Pose().Point) > 0.1 {
			b.AddObstacle(box)
		}
		goal := grid.At(24*random.Float64(), 14*random.Float64(), 6*random.Float64())
		if plan := b.plan(goal); plan.ErrorCode == 0 {
			require.True(t, b.valid(plan.Path))
			require.Equal(t, ros.GoalSucceeded, b.follow(plan.Path), "to %v at %v: %s", goal, b.Pose(), b.lastCall().Error)
			end := plan.Path.Poses[len(plan.Path.Poses)-1].Pose.Position
			require.Less(t, b.Pose().Distance(grid.Point{X: end.X, Y: end.Y}), 0.05)
			require.LessOrEqual(t, end.DistanceXY(onMap(goal).Pose.Position), 0.5, "the planner's tolerance")
		}
	}
	assert.Greater(t, len(b.calls), 80, "most goals should have been reachable")
}

func TestRoundTripIsDrivenInFull(t *testing.T) {
	b := newBench(t, msgs.Kilted, sim.Config{})
	far := grid.At(6, 2.5, 0)
	goal := &msgs.ComputePathThroughPosesGoal{Goals: msgs.Goals{Goals: []msgs.PoseStamped{onMap(far), onMap(grid.WarehouseStart)}}}
	path := act(b, msgs.ComputePathThroughPosesAction, "compute_path_through_poses", goal).Result.Path
	path = act(b, msgs.SmoothPathAction, "smooth_path", &msgs.SmoothPathGoal{Path: path}).Result.Path
	closest := math.Inf(1)
	listen(b, msgs.PoseStampedMsg, "sim/true_pose", func(m *msgs.PoseStamped) {
		closest = min(closest, m.Pose.Position.DistanceXY(onMap(far).Pose.Position))
	})
	require.Equal(t, ros.GoalSucceeded, b.follow(path))
	assert.Less(t, closest, 0.15)
	assert.Less(t, b.Pose().Distance(grid.WarehouseStart.Point), 0.05)
}

func TestPlannerSaysWhyNot(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	assert.Equal(t, msgs.ComputePathToPoseGoalOutsideMap, b.plan(grid.At(99, 0, 0)).ErrorCode)
	assert.Equal(t, msgs.ComputePathToPoseGoalOutsideMap, b.plan(grid.At(math.NaN(), 0, 0)).ErrorCode)
	assert.Equal(t, msgs.ComputePathToPoseNoValidPath, b.plan(grid.At(7, 5, 0)).ErrorCode)
	path := b.plan(grid.WarehouseGoal).Path
	b.AddObstacle(grid.NewBox(12, -1, 12, 15))
	assert.Equal(t, msgs.ComputePathToPoseNoValidPath, b.plan(grid.WarehouseGoal).ErrorCode)
	assert.False(t, b.valid(path))
	assert.Equal(t, ros.GoalAborted, b.follow(path))
	assert.Equal(t, msgs.FollowPathPatienceExceeded, b.lastCall().ErrorCode)
	assert.Less(t, b.Pose().X, 11.8)
	b.ClearObstacles()
	assert.True(t, b.valid(path))
	assert.False(t, b.valid(msgs.Path{}))
}

func TestControllerPreemptsAndCancelsAsNav2Does(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	request := &msgs.FollowPathGoal{Path: b.plan(grid.WarehouseGoal).Path}
	client := actionClient(b, msgs.FollowPathAction, "follow_path")
	first := client.Send(request, noOptions)
	b.bus.Run(time.Second)
	second := client.Send(request, noOptions)
	assert.Equal(t, ros.GoalAborted, await(b, first).Status)
	assert.Equal(t, sim.ByPreemption, b.calls[1].EndedBy)
	assert.Positive(t, b.Velocity().Speed)

	second.Cancel()
	b.bus.Run(5 * time.Millisecond)
	third := client.Send(request, noOptions)
	assert.Equal(t, ros.GoalCanceled, await(b, second).Status)
	assert.Equal(t, ros.GoalAborted, await(b, third).Status, "it arrived while the controller was cancelling")
	b.bus.Run(time.Second)
	assert.Zero(t, b.Velocity())
}

func TestStaleTransform(t *testing.T) {
	for distro, abortsAfter := range map[msgs.Distro]float64{msgs.Humble: 1.4, msgs.Jazzy: 1.1} {
		b := newBench(t, distro, sim.Config{})
		path := b.plan(grid.WarehouseGoal).Path
		b.SetLocalized(false)
		lostAt := b.bus.Elapsed()
		require.Equal(t, ros.GoalAborted, b.follow(path))
		assert.Equal(t, msgs.FollowPathTFError, b.lastCall().ErrorCode)
		assert.InDelta(t, abortsAfter, (b.bus.Elapsed() - lostAt).Seconds(), 0.1)

		frozen := b.Pose()
		drive := &msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 0.8}, Speed: 0.2}
		require.Equal(t, ros.GoalSucceeded, act(b, msgs.DriveOnHeadingAction, "drive_on_heading", drive).Status)
		assert.InDelta(t, frozen.X, b.plan(grid.WarehouseGoal).Path.Poses[0].Pose.Position.X, 0.1, "it plans from the frozen pose")
		b.bus.Run(10 * time.Second)
		b.plan(grid.WarehouseGoal)
		assert.Equal(t, msgs.ComputePathToPoseTFError, b.lastCall().ErrorCode)
	}
}

func TestCostmapClearedWithoutAPoseHoldsThePlannerUp(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{Unlocalized: true})
	ask(b, msgs.ClearEntireCostmapSrv, "global_costmap/clear_entirely_global_costmap", &msgs.ClearEntireCostmapRequest{})
	assert.Equal(t, msgs.ComputePathToPoseTimeout, b.plan(grid.WarehouseGoal).ErrorCode)
	b.SetLocalized(true)
	assert.NotEmpty(t, b.plan(grid.WarehouseGoal).Path.Poses)
}

func TestBehaviors(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	backUp := func(distance float64, allowance time.Duration) uint16 {
		goal := &msgs.BackUpGoal{Target: msgs.Point{X: distance}, Speed: 0.1, TimeAllowance: allowance}
		return act(b, msgs.BackUpAction, "backup", goal).Result.ErrorCode
	}
	assert.Zero(t, backUp(0.3, 0))
	assert.InDelta(t, 1.7, b.Pose().X, 0.01)
	assert.Equal(t, msgs.BackUpTimeout, backUp(0.3, time.Second))
	assert.Equal(t, msgs.BackUpCollisionAhead, backUp(5, 0))
	wrongWay := &msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 1}, Speed: -0.1}
	assert.Equal(t, msgs.DriveOnHeadingInvalidInput, act(b, msgs.DriveOnHeadingAction, "drive_on_heading", wrongWay).Result.ErrorCode)
	act(b, msgs.SpinAction, "spin", &msgs.SpinGoal{TargetYaw: -4})
	assert.InDelta(t, 2*math.Pi-4, b.Pose().Yaw, 0.02)
	assert.Equal(t, 2*time.Second, act(b, msgs.WaitAction, "wait", &msgs.WaitGoal{Time: 2 * time.Second}).Result.TotalElapsedTime)
}

func TestServerFaults(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	client := actionClient(b, msgs.SpinAction, "spin")
	spin := func() *ros.ClientGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback] {
		goal := client.Send(&msgs.SpinGoal{TargetYaw: 1}, noOptions)
		b.bus.Run(500 * time.Millisecond)
		return goal
	}
	goal := spin()
	require.NoError(t, b.Fail("spin", 0))
	assert.Equal(t, msgs.SpinUnknown, await(b, goal).Result.ErrorCode)

	require.NoError(t, b.Heal("spin"))
	require.NoError(t, b.Delay("spin", time.Second))
	goal = spin()
	assert.False(t, goal.Accepted())
	assert.Equal(t, ros.GoalSucceeded, await(b, goal).Status)

	require.NoError(t, b.Heal("spin"))
	goal = spin()
	require.NoError(t, b.Kill("/spin"))
	assert.ErrorIs(t, await(b, goal).Err, ros.ErrServerGone)
	assert.Equal(t, sim.ByKill, b.lastCall().EndedBy)
	assert.Zero(t, b.Velocity())

	require.NoError(t, b.Heal("spin"))
	b.bus.Run(time.Second)
	assert.Equal(t, ros.GoalSucceeded, await(b, spin()).Status)
	assert.ErrorContains(t, b.Kill("spinn"), `did you mean "spin"`)
}
