package navigator

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// The tests in the reports files are problems that users of Nav2's navigator have reported in public.

const (
	ms = time.Millisecond
	// replanning is the shape of Nav2's own trees, without their recoveries.
	replanning = `<PipelineSequence>
		<RateController hz="5"><ComputePathToPose goal="{goal}" path="{path}" error_code_id="{compute_path_error_code}"/></RateController>
		<FollowPath path="{path}" error_code_id="{follow_path_error_code}"/>
	</PipelineSequence>`
)

var nearby = grid.At(3, 2, 0)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *rig) sendNearby(tree string) *sentGoal { return r.sendTo(onMap(nearby), tree) }

// drive sends a distant goal and waits until the robot is on its way.
func (r *rig) drive(tree string) *sentGoal {
	goal := r.send(tree)
	r.until(r.moving)
	r.bus.Run(time.Second)
	return goal
}

func (r *rig) succeeds(goal *sentGoal) {
	r.Helper()
	require.Equal(r, ros.GoalSucceeded, r.finish(goal))
}

// aborts waits for an abort within a limit, and returns its reason.
func (r *rig) aborts(goal *sentGoal, within time.Duration) string {
	r.Helper()
	require.True(r, r.bus.RunUntil(within, goal.Done), "no result within %v", within)
	require.Equal(r, ros.GoalAborted, goal.Status)
	return goal.Result.ErrorMsg
}

func (r *rig) running() (servers []string) {
	for _, call := range r.calls {
		if call.Outcome == sim.Running {
			servers = append(servers, call.Server)
		}
	}
	return servers
}

// lag delays the messages of one kind on every endpoint whose name has the given part.
func (r *rig) lag(kind membus.Kind, part string, by time.Duration) {
	r.bus.Latency = func(m membus.Message) time.Duration {
		if m.Kind == kind && m.From != "/user" && m.To != "/user" && strings.Contains(m.Name, part) {
			return by
		}
		return membus.DefaultLatency
	}
}

func TestLateAcceptanceIsNoFailure(t *testing.T) {
	for _, late := range []membus.Kind{membus.Request, membus.Reply} {
		r := activeRig(t, "default_server_timeout: 20")
		r.lag(late, "/_action/send_goal", 200*ms)
		goal := r.sendNearby("")
		r.succeeds(goal)
		assert.Zero(t, goal.Feedback.NumberOfRecoveries)
		assert.NotContains(t, r.log.String(), "failed")
	}
}

func TestServerThatNeverAnswersIsNamed(t *testing.T) {
	r := activeRig(t, "default_server_timeout: 3000")
	require.NoError(t, r.robot.Delay("compute_path_to_pose", time.Hour))
	assert.Contains(t, r.aborts(r.send(treeFile(t, planOnce)), 3300*ms), "(/compute_path_to_pose) failed: no answer to the goal within 3s")
}

func TestFrozenControllerDoesNotDriveOffWhenItWakes(t *testing.T) {
	for _, frozenFor := range []time.Duration{3 * time.Second, membus.Lease + 5*time.Second} {
		for _, inMidDrive := range []bool{false, true} {
			r := activeRig(t)
			goal := r.send(treeFile(t, replanning))
			if inMidDrive {
				r.until(r.moving)
			}
			r.bus.Freeze("/controller")
			r.bus.Run(frozenFor + 2*time.Second)
			assert.Contains(t, r.aborts(goal, 0), "/follow_path")
			r.bus.Thaw("/controller")
			r.bus.Run(time.Second)
			assert.NotEmpty(t, r.callsTo("follow_path", 0))
			assert.Empty(t, r.running())
			assert.False(t, r.moving())
		}
	}
}

func TestCancelBeforeTheAcceptanceReachesThatGoalAlone(t *testing.T) {
	r := activeRig(t)
	var served []*ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	type handle = ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	must(ros.NewActionServer(r.controller, msgs.SpinAction, "turntable", ros.ActionHandler[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]{
		Accept: func(_ *msgs.SpinGoal, decide func(bool)) {
			r.controller.NewTimer(func() { decide(true) }).After(1500 * ms)
		},
		Start:  func(goal *handle) { served = append(served, goal) },
		Cancel: func(goal *handle) { goal.Finish(ros.GoalCanceled, msgs.SpinResult{}) },
	}))
	others := must(ros.NewActionClient(r.user, msgs.SpinAction, "turntable")).Send(&msgs.SpinGoal{}, ros.GoalOptions{})
	r.until(others.Accepted)

	goal := r.send(treeFile(t, `<Spin server_name="turntable"/>`))
	r.bus.Run(100 * ms)
	goal.Cancel()
	assert.Equal(t, ros.GoalCanceled, r.finish(goal))
	require.Len(t, served, 2)
	assert.Equal(t, ros.GoalCanceled, served[1].Status())
	assert.False(t, others.Done())
}

func TestNextGoalNeverGetsTheCancelledGoalsPath(t *testing.T) {
	for _, tree := range []string{"", treeFile(t, replanning)} {
		r := activeRig(t)
		first := r.drive(tree)
		first.Cancel()
		r.finish(first)
		require.NoError(t, r.robot.Delay("compute_path_to_pose", 1500*ms))
		since := r.bus.Elapsed()
		r.succeeds(r.sendTo(onMap(grid.At(4, 2, 0)), tree))
		for _, call := range r.callsTo("follow_path", since) {
			assert.Greater(t, call.At, since+1500*ms)
			assert.Equal(t, []any{4.0, 2.0}, call.Request["path"].(sim.Fields)["end"])
		}
	}
}

func TestReplacementAtTheLastInstantIsDriven(t *testing.T) {
	tree, second := treeFile(t, planOnce), grid.At(4, 2, 0)
	rehearsal := activeRig(t)
	rehearsal.succeeds(rehearsal.sendNearby(tree))
	arrival := rehearsal.callsTo("follow_path", 0)[0].EndedAt
	for _, early := range []time.Duration{500 * ms, 20 * ms, 2 * ms, ms, ms / 2} {
		r := activeRig(t)
		first := r.sendNearby(tree)
		r.bus.Run(arrival - early - r.bus.Elapsed())
		r.succeeds(r.sendTo(onMap(second), tree))
		assert.Less(t, r.robot.Pose().Distance(second.Point), 0.25, "%v before the arrival", early)
		assert.True(t, first.Status.Final())
	}
}

func TestErrorCodesDoNotOutliveTheirGoal(t *testing.T) {
	r, tree := activeRig(t), treeFile(t, replanning)
	for _, fault := range []struct {
		server string
		code   uint16
	}{{"follow_path", msgs.FollowPathNoValidControl}, {"compute_path_to_pose", msgs.ComputePathToPoseNoValidPath}} {
		require.NoError(t, r.robot.Fail(fault.server, fault.code))
		goal := r.sendNearby(tree)
		r.aborts(goal, time.Second)
		assert.Equal(t, fault.code, goal.Result.ErrorCode)
		require.NoError(t, r.robot.Heal(fault.server))
	}
	goal := r.sendNearby(tree)
	r.succeeds(goal)
	assert.Zero(t, *goal.Result)
}

func TestLifecycleAtAnyMoment(t *testing.T) {
	r := newRig(t, section())
	require.NoError(t, r.trigger(lifecycle.Configure))
	early := r.send("")
	r.until(early.Done)
	assert.ErrorIs(t, early.Err, ros.ErrRejected)

	require.NoError(t, r.trigger(lifecycle.Activate))
	goal := r.drive("")
	require.NoError(t, r.trigger(lifecycle.Deactivate))
	assert.Empty(t, r.running())
	assert.Contains(t, r.aborts(goal, 10*ms), "deactivated")

	r.bus.Run(10 * time.Second)
	before, _ := r.bus.Usage("/" + NodeName)
	for range 50 {
		for _, transition := range []lifecycle.Transition{lifecycle.Cleanup, lifecycle.Configure, lifecycle.Activate, lifecycle.Deactivate} {
			require.NoError(t, r.trigger(transition))
		}
	}
	after, _ := r.bus.Usage("/" + NodeName)
	assert.LessOrEqual(t, after, before)
	require.NoError(t, r.trigger(lifecycle.Activate))
	r.succeeds(r.sendNearby(""))
}

func TestMissingServerDoesNotHoldUpActivation(t *testing.T) {
	r := newRig(t, section())
	require.NoError(t, r.robot.Kill("smooth_path"))
	require.NoError(t, r.robot.Kill("follow_path"))
	r.activate()
	assert.Equal(t, time.Second, r.bus.Elapsed(), "the rig's own second, and no wait")
	r.bus.Run(2 * time.Second)
	assert.Contains(t, r.log.String(), "Nobody serves /follow_path yet", "the smoother is optional")
	require.NoError(t, r.robot.Heal("follow_path"))
	r.succeeds(r.sendNearby(""))
}

func TestStaleLocalizationStopsAnyTree(t *testing.T) {
	// This controller is like one that goes on with the last transform.
	drive := func(settings ...string) (*rig, *sentGoal, *bool) {
		r, cancelled := activeRig(t, settings...), new(bool)
		type handle = ros.ServerGoal[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]
		require.NoError(t, r.robot.Kill("follow_path"))
		must(ros.NewActionServer(r.controller, msgs.FollowPathAction, "follow_path", ros.ActionHandler[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]{
			Start: func(*handle) {},
			Cancel: func(goal *handle) {
				*cancelled = true
				goal.Finish(ros.GoalCanceled, msgs.FollowPathResult{})
			},
		}))
		goal := r.send(treeFile(t, planOnce))
		// The simulated AMCL stamps a second ahead, and base_footprint hangs on a static link.
		r.bus.Run(15 * time.Second)
		require.False(t, goal.Done())
		r.robot.SetLocalized(false)
		return r, goal, cancelled
	}
	r, goal, cancelled := drive("transform_staleness: 0.5", "robot_base_frame: base_footprint")
	assert.Regexp(t, "FollowPath .* localization is lost: .*map -> odom", r.aborts(goal, 1600*ms))
	assert.True(t, *cancelled)

	r, goal, cancelled = drive("transform_staleness: 0.0")
	r.bus.Run(20 * time.Second)
	assert.False(t, goal.Done() || *cancelled)
}

func TestControllerThatDiesEndsTheGoal(t *testing.T) {
	for _, body := range []string{planOnce, replanning} {
		r, tree := activeRig(t), treeFile(t, body)
		goal := r.drive(tree)
		r.bus.Kill("/controller")
		require.NoError(t, r.robot.Kill("follow_path"))
		assert.Contains(t, r.aborts(goal, membus.Lease+time.Second), "(/follow_path)")

		r.bus.Run(7 * time.Second)
		r.controller = r.node("controller", nil)
		require.NoError(t, r.robot.Heal("follow_path"))
		r.succeeds(r.sendNearby(tree))
	}
}
