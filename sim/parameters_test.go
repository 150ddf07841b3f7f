package sim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

// withFile is a robot whose parameter file gives one node these parameters.
func withFile(t *testing.T, node, parameters string) (config sim.Config) {
	require.NoError(t, config.Params.AddYAML("params.yaml", []byte(node+": {ros__parameters: {"+parameters+"}}")))
	return config
}

const checkers = `goal_checker_plugins: [loose, position, stopped, own],
 loose: {plugin: "nav2_controller::SimpleGoalChecker", xy_goal_tolerance: 0.5},
 position: {plugin: "nav2_controller::PositionGoalChecker"},
 stopped: {plugin: "nav2_controller::StoppedGoalChecker", yaw_goal_tolerance: 4.0, trans_stopped_velocity: 0.01},
 own: {plugin: "acme::Docked", xy_goal_tolerance: 0.1}, unread: 1`

func TestEachGoalCheckerEndsTheDriveInItsOwnWay(t *testing.T) {
	goal := grid.At(5, 2, 2)
	for id, want := range map[string]struct{ short, yaw, speed float64 }{
		"loose": {0.45, 1.77, 0}, "position": {0.24, 0, 0.5}, "stopped": {0.19, 0, 0}, "own": {0.08, 1.77, 0},
	} {
		config := withFile(t, "controller_server", checkers)
		config.Inertia = true
		b := newBench(t, msgs.Jazzy, config)
		request := &msgs.FollowPathGoal{Path: b.plan(goal).Path, GoalCheckerID: id}
		require.Equal(t, ros.GoalSucceeded, act(b, msgs.FollowPathAction, "follow_path", request).Status, id)
		assert.InDelta(t, want.short, b.Pose().Distance(goal.Point), 0.04, id)
		assert.InDelta(t, want.yaw, b.Pose().Yaw, 0.1, id)
		assert.InDelta(t, want.speed, b.Velocity().Speed, 0.05, id)
	}
}

func TestRobotTurnsOnTheSpotToTheGoalsHeading(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	require.Equal(t, ros.GoalSucceeded, b.follow(b.plan(grid.At(2, 2, 3)).Path))
	assert.InDelta(t, 3, b.Pose().Yaw, 0.05)
}

func TestRoundTripIsOverAtOnceBeforeLyrical(t *testing.T) {
	for distro, driven := range map[msgs.Distro]bool{msgs.Kilted: false, msgs.Lyrical: true} {
		b := newBench(t, distro, withFile(t, "controller_server", "controller_plugins: [FollowPath]"))
		goal := &msgs.ComputePathThroughPosesGoal{Goals: msgs.Goals{Goals: []msgs.PoseStamped{onMap(grid.At(5, 2, 0)), onMap(grid.WarehouseStart)}}}
		require.Equal(t, ros.GoalSucceeded, b.follow(act(b, msgs.ComputePathThroughPosesAction, "compute_path_through_poses", goal).Result.Path))
		assert.Equal(t, driven, b.bus.Elapsed() > 10*time.Second, distro)
	}
}

func TestServersTellTheirDeclaredParameters(t *testing.T) {
	b := newBench(t, msgs.Jazzy, withFile(t, "controller_server", checkers))
	get := func(names ...string) []msgs.ParameterValue {
		return ask(b, msgs.GetParametersSrv, "controller_server/get_parameters", &msgs.GetParametersRequest{Names: names}).Values
	}
	values := get("goal_checker_plugins", "loose.xy_goal_tolerance", "loose.yaw_goal_tolerance")
	require.Len(t, values, 3)
	assert.Equal(t, []string{"loose", "position", "stopped", "own"}, values[0].StringArrayValue)
	assert.Equal(t, []float64{0.5, 0.25}, []float64{values[1].DoubleValue, values[2].DoubleValue})
	assert.Empty(t, get("loose.xy_goal_tolerance", "position.yaw_goal_tolerance"), "one unknown name spoils the answer")
	assert.Empty(t, get("unread"))
	listed := ask(b, msgs.ListParametersSrv, "controller_server/list_parameters", &msgs.ListParametersRequest{Prefixes: []string{"own"}})
	assert.Equal(t, []string{"own.plugin", "own.xy_goal_tolerance"}, listed.Result.Names)

	client, err := ros.NewClient(b.client, msgs.GetParametersSrv, "controller_server/get_parameters")
	require.NoError(t, err)
	require.NoError(t, client.Ready())
	require.NoError(t, b.Kill("follow_path"))
	assert.Error(t, client.Ready(), "they go with the server")
}

func TestUnknownPluginIsRefusedOnlyWhereTheFileListsThem(t *testing.T) {
	plan := func(b *bench, id string) *sim.Call {
		act(b, msgs.ComputePathToPoseAction, "compute_path_to_pose", &msgs.ComputePathToPoseGoal{Goal: onMap(grid.At(3, 2, 0)), PlannerID: id})
		return b.lastCall()
	}
	assert.Equal(t, sim.Succeeded, plan(newBench(t, msgs.Jazzy, sim.Config{}), "Any").Outcome)
	two := withFile(t, "planner_server", "planner_plugins: [A, B]")
	b := newBench(t, msgs.Jazzy, two)
	assert.Equal(t, sim.Succeeded, plan(b, "B").Outcome)
	assert.Equal(t, msgs.ComputePathToPoseInvalidPlanner, plan(b, "C").ErrorCode)
	assert.Equal(t, msgs.ComputePathToPoseInvalidPlanner, plan(b, "").ErrorCode)
	assert.Equal(t, sim.Rejected, plan(newBench(t, msgs.Lyrical, two), "C").Outcome)

	b = newBench(t, msgs.Jazzy, withFile(t, "/**", "controller_plugins: [A], smoother_plugins: [A], behavior_plugins: [spin]"))
	path := b.plan(grid.At(3, 2, 0)).Path
	assert.Equal(t, msgs.SmoothPathInvalidSmoother, act(b, msgs.SmoothPathAction, "smooth_path", &msgs.SmoothPathGoal{Path: path, SmootherID: "B"}).Result.ErrorCode)
	assert.Equal(t, msgs.FollowPathInvalidController, act(b, msgs.FollowPathAction, "follow_path", &msgs.FollowPathGoal{Path: path, ControllerID: "B"}).Result.ErrorCode)
	assert.Equal(t, ros.GoalSucceeded, b.follow(path), "no id will do for a single plugin")
	assert.NoError(t, actionClient(b, msgs.SpinAction, "spin").Ready())
	assert.Error(t, actionClient(b, msgs.BackUpAction, "backup").Ready())
}

func TestPlanEndsWithinThePlannersTolerance(t *testing.T) {
	inRack := grid.At(7.2, 4.7, 1) // 0.1 m behind its face
	for plugin, code := range map[string]uint16{
		`{plugin: "nav2_navfn_planner::NavfnPlanner"}`:                 0,
		`{plugin: "nav2_navfn_planner::NavfnPlanner", tolerance: 0.2}`: msgs.ComputePathToPoseNoValidPath,
		`{plugin: "nav2_smac_planner/SmacPlanner2D"}`:                  msgs.ComputePathToPoseNoValidPath,
		`{plugin: "nav2_smac_planner::SmacPlanner2D", tolerance: 1}`:   0,
		`{plugin: "nav2_theta_star_planner::ThetaStarPlanner"}`:        msgs.ComputePathToPoseGoalOccupied,
	} {
		result := newBench(t, msgs.Jazzy, withFile(t, "planner_server", "GridBased: "+plugin)).plan(inRack)
		if assert.Equal(t, code, result.ErrorCode, plugin) && code == 0 {
			end := result.Path.Poses[len(result.Path.Poses)-1].Pose
			assert.InDelta(t, 0.35, end.Position.DistanceXY(onMap(inRack).Pose.Position), 0.05)
			assert.InDelta(t, 1, end.Orientation.Yaw(), 1e-9)
		}
	}
}

func TestPlanEndsOnTheRobotsSideOfAWall(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	b.AddObstacle(grid.NewBox(5, -1, 5.05, 15))
	poses := b.plan(grid.At(5.15, 2, 0)).Path.Poses
	require.NotEmpty(t, poses)
	assert.InDelta(t, 4.75, poses[len(poses)-1].Pose.Position.X, 0.05)
}

func TestMaxCostOf253RejectsADoorThatTheFootprintClears(t *testing.T) {
	config := withFile(t, "global_costmap/global_costmap", `footprint: "[[0.4, 0.4], [0.4, -0.4], [-0.4, -0.4], [-0.4, 0.4]]"`)
	config.Start = grid.At(3.05, 8, math.Pi/2) // before the office's door, 1.3 m wide
	for distro, validAt253 := range map[msgs.Distro]bool{msgs.Jazzy: true, msgs.Kilted: false, msgs.Lyrical: false} {
		b := newBench(t, distro, config)
		path := b.plan(grid.At(3.05, 10.2, math.Pi/2)).Path
		assert.True(t, b.valid(path), distro)
		assert.Equal(t, validAt253, ask(b, msgs.IsPathValidSrv, "is_path_valid", &msgs.IsPathValidRequest{Path: path, MaxCost: 253}).IsValid, distro)
		b.AddObstacle(grid.NewBox(3.35, 9, 3.7, 9.1))
		assert.False(t, b.valid(path), "a circle would still fit")
	}
}

func TestValidityOnOneLayer(t *testing.T) {
	b := newBench(t, msgs.Lyrical, withFile(t, "global_costmap/global_costmap", `plugins: [walls, margin], margin: {plugin: "nav2_costmap_2d::InflationLayer"}`))
	path := b.plan(grid.At(4, 2, 0)).Path
	check := func(layer string) [2]bool {
		response := ask(b, msgs.IsPathValidSrv, "is_path_valid", &msgs.IsPathValidRequest{Path: path, MaxCost: 253, LayerName: layer})
		return [2]bool{response.Success, response.IsValid}
	}
	assert.Equal(t, [2]bool{false, false}, check("absent"))
	assert.Equal(t, [2]bool{false, false}, check("margin"), "it has no grid of its own")
	b.AddObstacle(grid.NewBox(3, 2.15, 3.5, 2.5))
	assert.Equal(t, [2]bool{true, false}, check(""))
	assert.Equal(t, [2]bool{true, true}, check("walls"), "a layer is not inflated")
	b.AddObstacle(grid.NewBox(3, 1.5, 3.5, 2.5))
	assert.Equal(t, [2]bool{true, false}, check("walls"))
}

func TestNav2sPlannersIgnoreViapoints(t *testing.T) {
	for class, detour := range map[string]bool{"nav2_navfn_planner::NavfnPlanner": false, "acme::Planner": true} {
		b := newBench(t, msgs.Lyrical, withFile(t, "planner_server", `GridBased: {plugin: "`+class+`"}`))
		goal := &msgs.ComputePathToPoseGoal{Goal: onMap(grid.At(3, 2, 0)), Viapoints: []msgs.PoseStamped{onMap(grid.At(5, 2, 0))}}
		poses := act(b, msgs.ComputePathToPoseAction, "compute_path_to_pose", goal).Result.Path.Poses
		assert.Equal(t, detour, slices.ContainsFunc(poses, func(p msgs.PoseStamped) bool { return p.Pose.Position.X > 4.9 }), class)
	}
}

func TestPlanThroughPosesTellsHowFarItGot(t *testing.T) {
	open, inRack := onMap(grid.At(4, 2, 0)), onMap(grid.At(7, 5, 0))
	through := func(partial string, stops ...msgs.PoseStamped) *msgs.ComputePathThroughPosesResult {
		b := newBench(t, msgs.Lyrical, withFile(t, "planner_server", "allow_partial_planning: "+partial))
		return act(b, msgs.ComputePathThroughPosesAction, "compute_path_through_poses", &msgs.ComputePathThroughPosesGoal{Goals: msgs.Goals{Goals: stops}}).Result
	}
	assert.EqualValues(t, -1, through("false").LastReachedIndex)
	assert.EqualValues(t, -1, through("false", open, open).LastReachedIndex)
	failed := through("false", open, open, inRack)
	assert.Equal(t, msgs.ComputePathThroughPosesNoValidPath, failed.ErrorCode)
	assert.EqualValues(t, 1, failed.LastReachedIndex)
	assert.Empty(t, failed.Path.Poses)

	partial := through("true", open, inRack, open)
	require.Zero(t, partial.ErrorCode)
	assert.Zero(t, partial.LastReachedIndex)
	assert.Equal(t, open.Pose, partial.Path.Poses[len(partial.Path.Poses)-1].Pose)
	assert.Equal(t, msgs.ComputePathThroughPosesNoValidPath, through("true", inRack, open).ErrorCode)
}

func TestSmootherFaults(t *testing.T) {
	smooth := func(b *bench, goal grid.Pose) *msgs.SmoothPathResult {
		return act(b, msgs.SmoothPathAction, "smooth_path", &msgs.SmoothPathGoal{Path: b.plan(goal).Path}).Result
	}
	b := newBench(t, msgs.Jazzy, sim.Config{Traits: sim.Traits{OldSmoother: true}})
	assert.Equal(t, msgs.SmoothPathFailedToSmoothPath, smooth(b, grid.At(2.4, 2, 0)).ErrorCode)
	assert.Zero(t, smooth(b, grid.At(2.7, 2, 0)).ErrorCode)
	b.CutCorners()
	assert.False(t, b.valid(smooth(b, grid.WarehouseGoal).Path))
	require.NoError(t, b.Heal("smooth_path"))
	assert.True(t, b.valid(smooth(b, grid.WarehouseGoal).Path))
}

func TestSlowPlannerFinishesOneGoalBeforeTheNext(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	require.NoError(t, b.Slow("compute_path_to_pose", time.Second))
	require.Error(t, b.Slow("spin", time.Second))
	client := actionClient(b, msgs.ComputePathToPoseAction, "compute_path_to_pose")
	request := &msgs.ComputePathToPoseGoal{Goal: onMap(grid.At(3, 2, 0))}
	first := client.Send(request, noOptions)
	b.bus.Run(100 * time.Millisecond)
	assert.True(t, first.Accepted())
	assert.Equal(t, ros.GoalSucceeded, await(b, client.Send(request, noOptions)).Status)
	assert.InDelta(t, 1, first.Result.PlanningTime.Seconds(), 0.01)
	assert.InDelta(t, 2, (b.calls[1].EndedAt - b.calls[0].At).Seconds(), 0.01)
}

func TestStalledWheelsTripTheProgressChecker(t *testing.T) {
	b := newBench(t, msgs.Jazzy, withFile(t, "controller_server", "controller_plugins: [A], progress_checker: {movement_time_allowance: 3.0}"))
	path := b.plan(grid.At(5, 2, 0)).Path
	b.SetStalled(true)
	require.Equal(t, ros.GoalAborted, b.follow(path))
	assert.Equal(t, msgs.FollowPathFailedToMakeProgress, b.lastCall().ErrorCode)
	assert.InDelta(t, 3, (b.lastCall().EndedAt - b.lastCall().At).Seconds(), 0.1)
	assert.Equal(t, grid.WarehouseStart, b.Pose())
	b.SetStalled(false)
	assert.Equal(t, ros.GoalSucceeded, b.follow(path))
}

func TestOutsideClientCancelsEveryGoal(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	goal := actionClient(b, msgs.SpinAction, "spin").Send(&msgs.SpinGoal{TargetYaw: 6}, noOptions)
	b.bus.Run(time.Second)
	require.NoError(t, b.CancelGoals("spin"))
	assert.Equal(t, ros.GoalCanceled, await(b, goal).Status)
	assert.ErrorContains(t, b.CancelGoals("is_path_valid"), "is a service")
}

func TestHeavyBaseCoastsAndStillArrives(t *testing.T) {
	config := withFile(t, "velocity_smoother", "max_accel: [0.8, 0.0, 1.2], max_decel: [-0.5, 0.0, -1.2]")
	config.Inertia = true
	b := newBench(t, msgs.Jazzy, config)
	goal := actionClient(b, msgs.FollowPathAction, "follow_path").Send(&msgs.FollowPathGoal{Path: b.plan(grid.At(6, 2, 0)).Path}, noOptions)
	b.bus.Run(2 * time.Second)
	goal.Cancel()
	await(b, goal)
	cancelledAt := b.Pose()
	b.bus.Run(2 * time.Second)
	assert.InDelta(t, 0.25, b.Pose().Distance(cancelledAt.Point), 0.02)

	random := rand.New(rand.NewPCG(3, 4))
	for range 15 {
		if plan := b.plan(grid.At(24*random.Float64(), 14*random.Float64(), 6*random.Float64())); plan.ErrorCode == 0 {
			require.Equal(t, ros.GoalSucceeded, b.follow(plan.Path), "at %v: %s", b.Pose(), b.lastCall().Error)
		}
	}
}
