package btnodes_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

// sends checks the goal that a node makes, and that its Cancel node, if it has one, ends it.
func sends[G, R, F any](t *testing.T, kind msgs.Action[G, R, F], server, element, cancel string, want G, recoveries int) {
	t.Run(element, func(t *testing.T) {
		r := load(t, `<Parallel>`+element+`<Sequence><Sleep msec="100"/><`+cmp.Or(cancel, "Busy")+`/></Sequence></Parallel>`)
		r.set("number_recoveries", 0)
		peer := nodetest.ServeAction(r.Rig, kind, server)
		status := r.Run(200 * ms)
		require.Len(t, peer.Goals, 1)
		assert.Equal(t, want, *peer.Goals[0].Request)
		assert.Equal(t, recoveries, nodetest.Get[int](r.Rig, "number_recoveries"))
		if cancel != "" {
			assert.Equal(t, S, status)
		} else {
			r.Halt()
		}
		assert.Equal(t, ros.GoalCanceled, peer.Goals[0].Status())
	})
}

func TestActionNodesSendTheirPortsAndDefaults(t *testing.T) {
	const allowed = 10 * time.Second
	path, list := ` "0;map;`+pose(1)+`"`, `"0;map;`+pose(1)+`"`
	sends(t, msgs.SpinAction, "spin", `<Spin/>`, "CancelSpin", msgs.SpinGoal{TargetYaw: 1.57, TimeAllowance: allowed}, 1)
	sends(t, msgs.SpinAction, "turn", `<Spin server_name="turn" spin_dist="-1" is_recovery="false" disable_collision_checks="true"/>`,
		`CancelSpin server_name="turn"`, msgs.SpinGoal{TargetYaw: -1, TimeAllowance: allowed, DisableCollisionChecks: true}, 0)
	sends(t, msgs.BackUpAction, "backup", `<BackUp/>`, "CancelBackUp", msgs.BackUpGoal{Target: msgs.Point{X: 0.15}, Speed: 0.025, TimeAllowance: allowed}, 1)
	sends(t, msgs.DriveOnHeadingAction, "drive_on_heading", `<DriveOnHeading/>`, "CancelDriveOnHeading",
		msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 0.15}, Speed: 0.025, TimeAllowance: allowed}, 0)
	sends(t, msgs.WaitAction, "wait", `<Wait wait_duration="-0.2"/>`, "CancelWait", msgs.WaitGoal{Time: 200 * ms}, 1)
	sends(t, msgs.AssistedTeleopAction, "assisted_teleop", `<AssistedTeleop is_recovery="true"/>`, "CancelAssistedTeleop", msgs.AssistedTeleopGoal{TimeAllowance: allowed}, 1)
	sends(t, msgs.FollowPathAction, "follow_path", `<FollowPath path=`+path+` controller_id="a" goal_checker_id="b" progress_checker_id="c" path_handler_id="d"/>`,
		"CancelControl", msgs.FollowPathGoal{Path: *line(1), ControllerID: "a", GoalCheckerID: "b", ProgressCheckerID: "c", PathHandlerID: "d"}, 0)
	sends(t, msgs.SmoothPathAction, "smooth_path", `<SmoothPath unsmoothed_path=`+path+`/>`, "", msgs.SmoothPathGoal{Path: *line(1), MaxSmoothingDuration: 3 * time.Second}, 0)
	sends(t, msgs.ComputePathToPoseAction, "compute_path_to_pose", `<ComputePathToPose goal="`+pose(1)+`" start="`+pose(2)+`" viapoints="`+pose(3)+`"/>`, "",
		msgs.ComputePathToPoseGoal{Goal: at(1), Start: at(2), UseStart: true, Viapoints: poses(3)}, 0)
	sends(t, msgs.ComputePathThroughPosesAction, "compute_path_through_poses", `<ComputePathThroughPoses goals=`+list+` planner_id="p"/>`, "",
		msgs.ComputePathThroughPosesGoal{Goals: goals(1), PlannerID: "p"}, 0)
	sends(t, msgs.ComputeRouteAction, "compute_route", `<ComputeRoute start_id="3" goal_id="4"/>`, "", msgs.ComputeRouteGoal{StartID: 3, GoalID: 4}, 0)
	sends(t, msgs.ComputeRouteAction, "compute_route", `<ComputeRoute goal="`+pose(1)+`"/>`, "", msgs.ComputeRouteGoal{Goal: at(1), UsePoses: true}, 0)
	sends(t, msgs.ComputeAndTrackRouteAction, "compute_and_track_route", `<ComputeAndTrackRoute use_poses="true" use_start="true" goal="`+pose(1)+`" start="`+pose(2)+`"/>`,
		"CancelComputeAndTrackRoute", msgs.ComputeAndTrackRouteGoal{Goal: at(1), Start: at(2), UsePoses: true, UseStart: true}, 0)
	sends(t, msgs.FollowObjectAction, "follow_object", `<FollowObject/>`, "CancelFollowObject", msgs.FollowObjectGoal{PoseTopic: "dynamic_pose"}, 0)
	sends(t, msgs.NavigateToPoseAction, "navigate_to_pose", `<NavigateToPose goal="`+pose(1)+`" behavior_tree="t.xml"/>`, "", msgs.NavigateToPoseGoal{Pose: at(1), BehaviorTree: "t.xml"}, 0)
	sends(t, msgs.NavigateThroughPosesAction, "navigate_through_poses", `<NavigateThroughPoses goals=`+list+`/>`, "", msgs.NavigateThroughPosesGoal{Poses: goals(1)}, 0)
	sends(t, msgs.DockRobotAction, "dock_robot", `<DockRobot dock_id="home"/>`, "",
		msgs.DockRobotGoal{UseDockID: true, DockID: "home", MaxStagingTime: 1000, NavigateToStagingPose: true}, 0)
	sends(t, msgs.UndockRobotAction, "undock_robot", `<UndockRobot dock_type="plate"/>`, "", msgs.UndockRobotGoal{DockType: "plate", MaxUndockingTime: 30}, 0)
}

// asks checks the request that a node makes, and that a refusal is a failure.
func asks[Q, R any](t *testing.T, kind msgs.Service[Q, R], node string, want Q, yes R, recoveries int) {
	t.Run(node, func(t *testing.T) {
		r := load(t, "<"+node+` service_name="s"/>`)
		r.set("number_recoveries", 0)
		nodetest.Serve(r.Rig, kind, "s", func(request *Q) R {
			assert.Equal(t, want, *request)
			return yes
		})
		assert.Equal(t, S, r.Run(time.Second))
		assert.Equal(t, recoveries, nodetest.Get[int](r.Rig, "number_recoveries"))
		yes = *new(R)
		assert.Equal(t, bt.Failure, r.Run(time.Second))
		assert.Contains(t, r.Reason(), "refused")
	})
}

func TestServiceNodesSendTheirPortsAndDefaults(t *testing.T) {
	asks(t, msgs.ClearEntireCostmapSrv, `ClearEntireCostmap plugins="a;b"`,
		msgs.ClearEntireCostmapRequest{Plugins: []string{"a", "b"}}, msgs.ClearEntireCostmapResponse{Success: true}, 1)
	asks(t, msgs.ClearCostmapAroundRobotSrv, `ClearCostmapAroundRobot`,
		msgs.ClearCostmapAroundRobotRequest{ResetDistance: 1}, msgs.ClearCostmapAroundRobotResponse{Success: true}, 1)
	asks(t, msgs.ClearCostmapExceptRegionSrv, `ClearCostmapExceptRegion reset_distance="2"`,
		msgs.ClearCostmapExceptRegionRequest{ResetDistance: 2}, msgs.ClearCostmapExceptRegionResponse{Success: true}, 1)
	asks(t, msgs.ClearCostmapAroundPoseSrv, `ClearCostmapAroundPose pose="`+pose(3)+`"`,
		msgs.ClearCostmapAroundPoseRequest{Pose: at(3), ResetDistance: 1}, msgs.ClearCostmapAroundPoseResponse{Success: true}, 1)
	asks(t, msgs.ToggleSrv, `ToggleCollisionMonitor`, msgs.ToggleRequest{Enable: true}, msgs.ToggleResponse{Success: true}, 0)
}

func TestSelectors(t *testing.T) {
	for id, plugin := range map[string]string{
		"Planner": "planner", "Controller": "controller", "Smoother": "smoother",
		"GoalChecker": "goal_checker", "ProgressChecker": "progress_checker", "PathHandler": "path_handler",
	} {
		r := load(t, fmt.Sprintf(`<%sSelector default_%s="usual" selected_%[2]s="{id}"/>`, id, plugin))
		publish := nodetest.Publisher(r.Rig, msgs.StringMsg, plugin+"_selector", ros.DefaultQoS)
		for _, step := range [][2]string{{"other", "other"}, {"", "usual"}} {
			publish(msgs.String{Data: step[0]})
			r.restart()
			require.Equal(t, S, r.Tick())
			assert.Equal(t, step[1], r.text("id"))
		}
	}
}

func TestCancelReachesOtherClientsGoals(t *testing.T) {
	r := load(t, `<CancelSpin/>`)
	server := nodetest.ServeAction(r.Rig, msgs.SpinAction, "spin")
	client, err := ros.NewActionClient(r.Peer, msgs.SpinAction, "spin")
	require.NoError(t, err)
	r.Advance(10 * ms)
	client.Send(&msgs.SpinGoal{}, ros.GoalOptions{})
	r.Advance(10 * ms)
	assert.Equal(t, S, r.Run(time.Second))
	assert.Equal(t, ros.GoalCanceled, server.Goals[0].Status())
}

func TestCancelCoversOurOwnGoalBeforeItIsAccepted(t *testing.T) {
	for wait, sent := range map[string]int{`<A/>`: 0, `<Sleep msec="10"/>`: 1} {
		r := load(t, `<Parallel><Spin/><Sequence>`+wait+`<CancelSpin/></Sequence></Parallel>`)
		var goals []*ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
		_, err := ros.NewActionServer(r.Peer, msgs.SpinAction, "spin", ros.ActionHandler[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]{
			Accept: func(_ *msgs.SpinGoal, decide func(bool)) { r.Bus.After(300*ms, func() { decide(true) }) },
			Start:  func(g *ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]) { goals = append(goals, g) },
		})
		require.NoError(t, err)
		r.Advance(10 * ms)
		assert.Equal(t, S, r.Run(100*ms))
		r.Advance(time.Second)
		require.Len(t, goals, sent)
		for _, goal := range goals {
			assert.Equal(t, ros.GoalCanceling, goal.Status())
		}
	}
}

func TestHaltedCancelDoesNotPassForASuccess(t *testing.T) {
	r := load(t, `<ReactiveSequence><ReactiveFallback><A/><CancelSpin/></ReactiveFallback><Spin/></ReactiveSequence>`)
	server := nodetest.ServeAction(r.Rig, msgs.SpinAction, "spin")
	r.Run(50 * ms)
	r.a.result = F
	r.Tick()
	r.a.result = S
	assert.Equal(t, R, r.Run(100*ms))
	require.Len(t, server.Goals, 2)
	assert.False(t, server.Goals[1].Status().Final())
}

func TestAbortedGoals(t *testing.T) {
	for recovery, want := range map[string]bt.Status{"true": F, "false": S} {
		r := load(t, `<AssistedTeleop is_recovery="`+recovery+`" error_code_id="{code}"/>`)
		server := nodetest.ServeAction(r.Rig, msgs.AssistedTeleopAction, "assisted_teleop")
		r.Run(50 * ms)
		server.Goals[0].Finish(ros.GoalAborted, msgs.AssistedTeleopResult{ErrorCode: msgs.AssistedTeleopTimeout})
		assert.Equal(t, want, r.Run(50*ms))
		assert.Equal(t, "731", r.text("code"))
	}
	r := load(t, `<DockRobot dock_id="home" success="{docked}" num_retries="{tries}"/>`)
	server := nodetest.ServeAction(r.Rig, msgs.DockRobotAction, "dock_robot")
	r.Run(50 * ms)
	server.Goals[0].Finish(ros.GoalAborted, msgs.DockRobotResult{ErrorCode: msgs.DockRobotFailedToCharge, NumRetries: 3})
	assert.Equal(t, F, r.Run(50*ms))
	assert.Equal(t, "false 3", r.text("docked")+" "+r.text("tries"))
	assert.Equal(t, "DockRobot (/dock_robot) failed: failed to charge [code 906]", r.Reason())
}

func TestTrackedRouteFollowsFeedbackAndInputs(t *testing.T) {
	r := load(t, `<ComputeAndTrackRoute start_id="1" goal_id="{end}" path="{path}" route="{route}" next_node_id="{next}" execution_duration="{took}"/>`)
	server := nodetest.ServeAction(r.Rig, msgs.ComputeAndTrackRouteAction, "compute_and_track_route")
	r.set("end", 5)
	r.Run(50 * ms)
	report := func(next uint16, path *msgs.Path) *msgs.Path {
		server.Goals[0].Feedback(&msgs.ComputeAndTrackRouteFeedback{NextNodeID: next, Path: *path, Route: msgs.Route{Nodes: []msgs.RouteNode{{NodeID: 5}}}})
		r.Run(20 * ms)
		return nodetest.Get[*msgs.Path](r.Rig, "path")
	}
	first := report(2, line(1, 2))
	assert.Same(t, first, report(3, line(1, 2)), "progress alone is no new path")
	assert.Equal(t, "3: 1 nodes, ending at node 5", r.text("next")+": "+r.text("route"))
	assert.Equal(t, line(7, 8), report(4, line(7, 8)))
	assert.Equal(t, line(1, 2), first, "a path that was handed out never changes")

	r.set("end", 6)
	r.Run(50 * ms)
	require.Len(t, server.Goals, 2)
	server.Goals[1].Finish(ros.GoalSucceeded, msgs.ComputeAndTrackRouteResult{ExecutionDuration: 1500 * ms})
	assert.Equal(t, S, r.Run(50*ms))
	assert.Equal(t, "1.5 0 no poses", r.text("took")+" "+r.text("next")+" "+r.text("path"))
}
