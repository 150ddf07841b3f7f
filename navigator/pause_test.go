package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

// pauseFor checks that the robot stands still and no server is called, then resumes.
func (r *rig) pauseFor(length time.Duration) {
	require.True(r, r.call("bt_navigator/pause").Success)
	assert.False(r, r.moving())
	pose, calls := r.robot.Pose(), len(r.calls)
	r.bus.Run(length)
	assert.Equal(r, ModePaused, r.nav.Mode())
	assert.Equal(r, pose, r.robot.Pose())
	assert.Len(r, r.calls, calls)
	require.True(r, r.call("bt_navigator/resume").Success)
}

func TestResumeGoesOnAlongAFreshPlan(t *testing.T) {
	for name, body := range map[string]string{
		"default":   "",
		"plan once": `<Timeout msec="100000">` + planOnce + `</Timeout>`,
		"replan if invalid": `<PipelineSequence><RateController hz="0.1"><Fallback><IsPathValid path="{path}"/>
			<ComputePathToPose goal="{goal}" path="{path}"/></Fallback></RateController><FollowPath path="{path}"/></PipelineSequence>`,
	} {
		t.Run(name, func(t *testing.T) {
			r, tree := activeRig(t), ""
			if body != "" {
				tree = treeFile(t, body)
			}
			goal := r.send(tree)
			r.bus.Run(3100 * time.Millisecond)
			since := r.bus.Elapsed() + time.Second
			r.pauseFor(200 * time.Second)
			assert.Equal(t, ros.GoalSucceeded, r.finish(goal))
			assert.Less(t, r.callsTo("compute_path_to_pose", since)[0].At, r.callsTo("follow_path", since)[0].At)
			assert.Zero(t, goal.Feedback.NumberOfRecoveries)
		})
	}
}

func TestResumeRepeatsNoFinishedLeg(t *testing.T) {
	r := activeRig(t)
	goal := r.send(treeFile(t, `<Sequence><Spin spin_dist="0.5"/>`+planOnce+`</Sequence>`))
	r.bus.Run(8 * time.Second)
	r.pauseFor(time.Second)
	assert.Equal(t, ros.GoalSucceeded, r.finish(goal))
	assert.Len(t, r.callsTo("spin", 0), 1)
}

func TestResumeDrivesOnlyTheRestOfAMotion(t *testing.T) {
	r := activeRig(t)
	goal := r.send(treeFile(t, `<DriveOnHeading dist_to_travel="1.0" speed="0.2"/>`))
	r.bus.Run(3 * time.Second)
	r.pauseFor(time.Second)
	assert.Equal(t, ros.GoalSucceeded, r.finish(goal))
	assert.InDelta(t, 1.0, r.robot.Pose().Distance(grid.WarehouseStart.Point), 0.06)
}

func TestSurvivalWindowStandsStillWhilePaused(t *testing.T) {
	r := activeRig(t, "local_survival_timeout: 20")
	goal := r.send("")
	r.bus.Run(2 * time.Second)
	r.robot.SetLocalized(false)
	r.until(func() bool { return r.nav.Mode() == ModeSurviving })
	r.pauseFor(time.Minute)
	r.bus.Run(10 * time.Second)
	left, _ := r.nav.env.Localization.TroubledFor()
	assert.InDelta(t, 15, left.Seconds(), 0.5)
	assert.Equal(t, ModeSurviving, r.nav.Mode())
	r.robot.SetLocalized(true)
	assert.Equal(t, ros.GoalSucceeded, r.finish(goal))
}

func TestPauseHoldsUntilResume(t *testing.T) {
	for name, meanwhile := range map[string]func(*rig, *sentGoal){
		"a cancel": func(r *rig, goal *sentGoal) {
			goal.Cancel()
			assert.Equal(r, ros.GoalCanceled, r.finish(goal))
		},
		"a replacement": func(*rig, *sentGoal) {},
		"a goal of the other action": func(r *rig, _ *sentGoal) {
			client := must(ros.NewActionClient(r.user, msgs.NavigateThroughPosesAction, throughPosesAction))
			client.Send(&msgs.NavigateThroughPosesGoal{Poses: msgs.Goals{Goals: []msgs.PoseStamped{onMap(grid.WarehouseGoal)}}}, ros.GoalOptions{})
		},
		"a new life cycle": func(r *rig, _ *sentGoal) {
			require.NoError(r, r.trigger(lifecycle.Deactivate))
			require.NoError(r, r.trigger(lifecycle.Cleanup))
			r.activate()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := activeRig(t, "allow_navigator_preemption: true")
			first := r.drive("")
			require.True(t, r.call("bt_navigator/pause").Success)
			calls := len(r.calls)
			meanwhile(r, first)
			r.bus.Run(time.Second)
			next := r.sendNearby("")
			r.bus.Run(time.Minute)
			assert.Len(t, r.calls, calls)
			assert.Equal(t, ModePaused, r.nav.Mode())
			assert.Contains(t, r.log.String(), "the goal waits until ~/resume")
			require.True(t, r.call("bt_navigator/resume").Success)
			r.succeeds(next)
		})
	}
}

func TestPauseNeedsNoGoalAndNoConfigure(t *testing.T) {
	r := newRig(t, section())
	require.True(t, r.call("bt_navigator/pause").Success)
	r.activate()
	goal := r.sendNearby(treeFile(t, `<Timeout msec="20000">`+planOnce+`</Timeout>`))
	r.bus.Run(time.Minute)
	assert.Empty(t, r.calls)
	require.True(t, r.call("bt_navigator/resume").Success)
	r.succeeds(goal)
	assert.False(t, r.call("bt_navigator/resume").Success)
	assert.Equal(t, ModeIdle, r.nav.Mode())
}
