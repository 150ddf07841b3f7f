//go:build linux

package interop

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// Places on the depot map.
var (
	offTheMap = grid.At(-50, 0, 0)
	inAPillar = grid.At(0.45, 3.7, 0)

	throughPillar = line(grid.At(inAPillar.X, 2.5, 0), grid.At(inAPillar.X, 5, 0), 51)
)

// question is put to a real server and to its stand-in, which must answer alike.
type question struct {
	name string
	ask  func(*probe) string
	// captures are the endpoints whose last bytes make golden tests.
	captures []string
}

func resultOf(action string) string   { return action + "/_action/get_result" }
func feedbackOf(action string) string { return action + "/_action/feedback" }

func line(from, to grid.Pose, poses int) msgs.Path {
	path := msgs.Path{Header: msgs.Header{FrameID: "map"}}
	for i := range poses {
		share := float64(i) / float64(poses-1)
		path.Poses = append(path.Poses, onMap(grid.At(from.X+(to.X-from.X)*share, from.Y+(to.Y-from.Y)*share, 0)))
	}
	return path
}

const rejection = "rejected"

// courseOf tells where a plan leads, as far as a stand-in can agree with it.
func courseOf(path msgs.Path, stops ...msgs.PoseStamped) (course string) {
	if len(path.Poses) == 0 {
		return ""
	}
	for _, stop := range stops[:len(stops)-1] {
		course += fmt.Sprint(" passes a stop: ", slices.ContainsFunc(path.Poses, func(pose msgs.PoseStamped) bool { return together(pose, stop) }))
	}
	return course + fmt.Sprint(" ends at the goal: ", together(path.Poses[len(path.Poses)-1], stops[len(stops)-1]))
}

func together(a, b msgs.PoseStamped) bool { return a.Pose.Position.DistanceXY(b.Pose.Position) < 0.1 }

func planning(from grid.Pose, to msgs.PoseStamped, via ...msgs.PoseStamped) func(*probe) string {
	return planningWith("GridBased", from, to, via...)
}

func planningWith(planner string, from grid.Pose, to msgs.PoseStamped, via ...msgs.PoseStamped) func(*probe) string {
	return func(p *probe) string {
		const action = "compute_path_to_pose"
		goal := send(p, msgs.ComputePathToPoseAction, action, msgs.ComputePathToPoseGoal{Start: onMap(from), UseStart: true, Goal: to, Viapoints: via, PlannerID: planner})
		if rejected(p, action, goal) {
			return rejection
		}
		return fmt.Sprint(goal.Status, goal.Result.ErrorCode, courseOf(goal.Result.Path, append(via, to)...))
	}
}

func planningThrough(stops ...msgs.PoseStamped) func(*probe) string {
	return func(p *probe) string {
		const action = "compute_path_through_poses"
		goal := send(p, msgs.ComputePathThroughPosesAction, action, msgs.ComputePathThroughPosesGoal{Goals: msgs.Goals{Goals: stops}, PlannerID: "GridBased"})
		if rejected(p, action, goal) {
			return rejection
		}
		return fmt.Sprint(goal.Status, goal.Result.ErrorCode, goal.Result.LastReachedIndex, courseOf(goal.Result.Path, stops...))
	}
}

func smoothing(smoother string, path msgs.Path) func(*probe) string {
	return func(p *probe) string {
		const action = "smooth_path"
		goal := send(p, msgs.SmoothPathAction, action, msgs.SmoothPathGoal{Path: path, SmootherID: smoother, MaxSmoothingDuration: 10 * time.Second})
		if rejected(p, action, goal) {
			return rejection
		}
		return fmt.Sprint(goal.Status, goal.Result.ErrorCode, goal.Result.WasCompleted)
	}
}

// lethalCost is that of an obstacle's own cells; one less is that of the cells within the robot's radius.
const lethalCost = 254

func validating(path msgs.Path, maxCost uint8) func(*probe) string {
	return validatingOn("", path, maxCost)
}

func validatingOn(layer string, path msgs.Path, maxCost uint8) func(*probe) string {
	return func(p *probe) string {
		response := call(p, msgs.IsPathValidSrv, "is_path_valid", msgs.IsPathValidRequest{
			Path: path, MaxCost: maxCost, LayerName: layer, StopAtFirstCollision: true, MaxLookaheadDistance: -1,
		})
		return fmt.Sprint(response.IsValid, " checked: ", response.Success, " names a pose: ", len(response.InvalidPoseIndices) > 0)
	}
}

func following(controller string, path msgs.Path) func(*probe) string {
	return func(p *probe) string {
		const action = "follow_path"
		goal := send(p, msgs.FollowPathAction, action, msgs.FollowPathGoal{Path: path, ControllerID: controller})
		if rejected(p, action, goal) {
			return rejection
		}
		return fmt.Sprint(goal.Status, goal.Result.ErrorCode)
	}
}

func spinning(request msgs.SpinGoal) func(*probe) string {
	return func(p *probe) string {
		goal := send(p, msgs.SpinAction, "spin", request)
		return fmt.Sprint(finish(p, "spin", goal), goal.Result.ErrorCode, " turned left: ", goal.Feedback.AngularDistanceTraveled > 0)
	}
}

func backingUp(distance float64, speed float32) func(*probe) string {
	return func(p *probe) string {
		goal := send(p, msgs.BackUpAction, "backup", msgs.BackUpGoal{Target: msgs.Point{X: distance}, Speed: speed, TimeAllowance: time.Minute})
		return fmt.Sprint(finish(p, "backup", goal), goal.Result.ErrorCode, " counts up: ", goal.Feedback.DistanceTraveled > 0)
	}
}

func driving(request msgs.DriveOnHeadingGoal) func(*probe) string {
	return func(p *probe) string {
		goal := send(p, msgs.DriveOnHeadingAction, "drive_on_heading", request)
		return fmt.Sprint(finish(p, "drive_on_heading", goal), goal.Result.ErrorCode)
	}
}

// interrupting starts a long wait, and then replaces or cancels it.
func interrupting(cancel bool) func(*probe) string {
	return func(p *probe) string {
		first := send(p, msgs.WaitAction, "wait", msgs.WaitGoal{Time: time.Minute})
		p.pass(500 * time.Millisecond)
		if cancel {
			first.Cancel()
			return finish(p, "wait", first).String()
		}
		second := send(p, msgs.WaitAction, "wait", msgs.WaitGoal{Time: 500 * time.Millisecond})
		return fmt.Sprint(finish(p, "wait", first), finish(p, "wait", second))
	}
}

func clearing(p *probe) string {
	return fmt.Sprint(call(p, msgs.ClearEntireCostmapSrv, "local_costmap/clear_entirely_local_costmap", msgs.ClearEntireCostmapRequest{}).Success)
}

// questions leave the robot near the origin, where it starts.
func questions() []question {
	var origin grid.Pose
	near, nowhere := grid.At(0.2, 0, 0), onMap(grid.At(1, 0, 0))
	nowhere.Header.FrameID = "nowhere"
	return []question{
		{"plan", planning(origin, onMap(near)), []string{resultOf("compute_path_to_pose")}},
		{"plan_in_place", planning(origin, onMap(origin)), nil},
		{"plan_off_the_map", planning(origin, onMap(offTheMap)), []string{resultOf("compute_path_to_pose")}},
		{"plan_from_off_the_map", planning(offTheMap, onMap(origin)), nil},
		{"plan_to_a_pillar", planning(origin, onMap(grid.At(inAPillar.X, 3.3, 0))), nil},
		{"plan_from_a_pillar", planning(inAPillar, onMap(origin)), nil},
		{"plan_in_an_unknown_frame", planning(origin, nowhere), nil},
		{"smooth", smoothing("simple_smoother", line(origin, near, 3)), []string{resultOf("smooth_path")}},
		{"smooth_through_a_pillar", smoothing("simple_smoother", throughPillar), nil},
		{"valid", validating(line(origin, near, 3), lethalCost), []string{"is_path_valid"}},
		{"invalid", validating(throughPillar, lethalCost), []string{"is_path_valid"}},
		{"valid_off_the_map", validating(line(origin, offTheMap, 3), lethalCost), nil},
		{"valid_empty", validating(msgs.Path{}, lethalCost), nil},
		{"unknown_planner", planningWith(unknownPlugin, origin, onMap(near)), nil},
		{"unknown_smoother", smoothing(unknownPlugin, line(origin, near, 3)), nil},
		{"unknown_controller", following(unknownPlugin, line(origin, near, 3)), nil},
		{"follow", following("FollowPath", line(origin, grid.At(0.6, 0, 0), 13)), []string{resultOf("follow_path"), feedbackOf("follow_path")}},
		{"follow_empty", following("FollowPath", msgs.Path{}), []string{resultOf("follow_path")}},
		{"back_up", backingUp(0.2, 0.15), []string{resultOf("backup"), feedbackOf("backup")}},
		{"back_up_negative", backingUp(-0.1, -0.15), nil},
		{"drive", driving(msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 0.1}, Speed: 0.15, TimeAllowance: time.Minute}), []string{feedbackOf("drive_on_heading")}},
		{"drive_sideways", driving(msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 0.1, Y: 0.1}, Speed: 0.15, TimeAllowance: time.Minute}), []string{resultOf("drive_on_heading")}},
		{"drive_against_its_speed", driving(msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 0.1}, Speed: -0.15, TimeAllowance: time.Minute}), nil},
		{"spin_too_slowly", spinning(msgs.SpinGoal{TargetYaw: math.Pi, TimeAllowance: 700 * time.Millisecond}), []string{resultOf("spin")}},
		{"spin_right", spinning(msgs.SpinGoal{TargetYaw: -0.6}), []string{feedbackOf("spin")}},
		{"wait_replaced", interrupting(false), nil},
		{"wait_cancelled", interrupting(true), []string{resultOf("wait"), feedbackOf("wait"), "wait/_action/cancel_goal"}},
		{"clear", clearing, []string{"local_costmap/clear_entirely_local_costmap"}},
	}
}

// lyricalQuestions use what older servers lack, and do not move the robot.
func lyricalQuestions() []question {
	var origin grid.Pose
	near, aside := grid.At(0.2, 0, 0), onMap(grid.At(1, 1, 0))
	besidePillar := line(grid.At(inAPillar.X+0.2, 2.5, 0), grid.At(inAPillar.X+0.2, 5, 0), 51)
	return []question{
		{"plan_with_a_viapoint", planning(origin, onMap(grid.At(2, 0, 0)), aside), nil},
		{"plan_through", planningThrough(aside, onMap(near)), nil},
		{"plan_through_nothing", planningThrough(), nil},
		{"plan_through_to_off_the_map", planningThrough(aside, onMap(offTheMap)), nil},
		{"smooth_empty", smoothing("simple_smoother", msgs.Path{}), nil},
		{"invalid_on_the_static_layer", validatingOn("static_layer", throughPillar, lethalCost), nil},
		{"valid_on_an_unknown_layer", validatingOn(unknownPlugin, line(origin, near, 3), lethalCost), nil},
		{"invalid_beside_a_pillar", validating(besidePillar, lethalCost), nil},
		{"valid_beside_a_pillar_on_the_static_layer", validatingOn("static_layer", besidePillar, lethalCost), nil},
	}
}

// serversAnswerLikeStandIns keeps sim true to Nav2, since all other tests rest on it.
func (r *robot) serversAnswerLikeStandIns() {
	asked := questions()
	if r.Distro >= msgs.Lyrical {
		asked = append(lyricalQuestions(), asked...)
	}
	r.compareWithStandIns(depot(r.t, "depot"), installedParameters(r.t), asked)
	r.captureCommonTypes()
}

func (r *robot) compareWithStandIns(floor, parameters string, questions []question) {
	var config sim.Config
	var err error
	config.Map, err = grid.Load(floor)
	require.NoError(r.t, err)
	require.NoError(r.t, config.Params.AddFile(parameters))
	// In virtual time, a busy machine cannot change their answers.
	standIns := (&suite{Build: Build{Dial: membus.New().Dial}, distro: r.suite.distro}).join(r.t, "/")
	robot, err := sim.New(standIns.Node, config)
	require.NoError(r.t, err)
	defer robot.Close()

	for _, q := range questions {
		answer := q.ask(r.probe)
		for _, name := range q.captures {
			if answer != rejection {
				r.capture(q.name+":"+name, name)
			}
		}
		r.t.Logf("%s: %s", q.name, answer)
		standIns.pass(200 * time.Millisecond) // for their sensors to catch up
		assert.Equal(r.t, answer, q.ask(standIns), "%s: the stand-in differs", q.name)
	}
}

// captureCommonTypes takes what real nodes send of the types that every node speaks.
func (r *robot) captureCommonTypes() {
	var bonded, transformed bool
	listen(r.probe, msgs.BondStatusMsg, "bond", ros.DefaultQoS, func(m *msgs.BondStatus) {
		if !bonded && m.ID == "planner_server" {
			bonded = true
			r.capture("bond", "bond")
		}
	})
	listen(r.probe, msgs.TFMessageMsg, "tf", ros.DefaultQoS, func(m *msgs.TFMessage) {
		if !transformed && m.Transforms[0].ChildFrameID == "odom" {
			transformed = true
			r.capture("amcl_tf", "tf")
		}
	})
	r.until("a bond and a transform", func() bool { return bonded && transformed })
	r.endpoints["bond"].Close()
	r.endpoints["tf"].Close()
	r.capture("spin_status", "spin/_action/status")
	call(r.probe, msgs.GetStateSrv, "planner_server/get_state", msgs.GetStateRequest{})
	r.capture("state", "planner_server/get_state")
	call(r.probe, msgs.GetParametersSrv, "planner_server/get_parameters", msgs.GetParametersRequest{Names: []string{"planner_plugins", "GridBased.tolerance"}})
	r.capture("parameters", "planner_server/get_parameters")
}
