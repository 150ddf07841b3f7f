//go:build linux

package interop

import (
	"fmt"
	"math"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

// The cases here are those of scenario/testdata/default_tree, on real servers.

const unknownPlugin = "Absent"

// inACrate is on the depot map, and no path leads there.
var inACrate = grid.At(19.3, -4.65, 0)

func (r *robot) healthyRun() {
	place := r.ahead(1.5)
	goal := r.navigate(place, "")
	r.arrives(goal, place)

	assert.Zero(r.t, goal.Feedback.NumberOfRecoveries)
	assert.InDelta(r.t, 0.25, goal.Feedback.DistanceRemaining, 0.25)
	assert.Empty(r.t, r.calls(behaviors...))
	plans := r.calls("compute_path_to_pose")
	require.Greater(r.t, len(plans), 2, "it replans")
	for i := 1; i < len(plans); i++ {
		assert.GreaterOrEqual(r.t, plans[i].accepted.Sub(plans[i-1].accepted), 200*time.Millisecond)
	}
	// Arrival may cut the last round short.
	assert.InDelta(r.t, len(plans), len(r.calls("smooth_path")), 1)
	assert.Greater(r.t, len(r.calls("follow_path")), len(plans)/2, "the controller is given the new paths")
}

// obstacleOnTheWay is seen only by the laser, so it tests the tree against real costmaps.
func (r *robot) obstacleOnTheWay() {
	place := r.ahead(3)
	goal := r.navigate(place, "")
	r.untilDriving()
	box := place.Ahead(-1.3)
	r.event(fmt.Sprintf("{do: obstacle, box: [%.2f, %.2f, %.2f, %.2f]}", box.X-0.15, box.Y-0.15, box.X+0.15, box.Y+0.15))
	r.t.Cleanup(func() {
		r.event("{do: clear_obstacles}")
		for _, costmap := range []string{"local_costmap", "global_costmap"} {
			call(r.probe, msgs.ClearEntireCostmapSrv, costmap+"/clear_entirely_"+costmap, msgs.ClearEntireCostmapRequest{})
		}
	})
	r.arrives(goal, place)
}

func (r *robot) switchPlugins() {
	place := r.ahead(3)
	place.Yaw += math.Pi / 2
	facesGoal := func() bool { return math.Abs(grid.Wrap(r.planEnd.Yaw-place.Yaw)) < 0.01 }
	goal := r.navigate(place, "")
	r.until("the first planner and controller", func() bool { return facesGoal() && r.speed > 0.3 })

	r.choose("planner_selector", "AnyAngle", "GridBased")
	r.until("the second planner", func() bool { return !facesGoal() })
	r.choose("controller_selector", "Slow", "Brisk")
	r.until("the second controller", func() bool { return r.speed > 0 && r.speed < 0.151 })
	r.pass(time.Second)
	assert.Less(r.t, r.speed, 0.151)
	assert.Greater(r.t, r.pose.Distance(place.Point), 1.0, "it is not merely slowing for the goal")

	r.say("controller_selector", "Brisk")
	r.until("the first controller again", func() bool { return r.speed > 0.2 })
	r.arrives(goal, place)
	assert.Empty(r.t, r.calls(behaviors...))
}

func (r *robot) loseAndRegainLocalization() {
	place := r.ahead(2.5)
	goal := r.navigate(place, "")
	r.untilDriving()
	r.loseLocalization()

	round := []string{"drive_on_heading", "spin", "backup", "wait", "drive_on_heading"}
	r.until("a round of survival motion", func() bool { return len(r.calls(behaviors...)) >= len(round) })
	motions := r.calls(behaviors...)
	assert.Equal(r.t, round, serversOf(motions))
	for _, motion := range motions[:len(round)-1] {
		assert.Equal(r.t, ros.GoalSucceeded, motion.status, motion.server)
	}
	followed := r.latest("follow_path")
	assert.True(r.t, followed.status.Final())
	assert.Greater(r.t, motions[0].accepted.Sub(followed.accepted), time.Second, "local_survival_delay")
	r.t.Logf("path following was %s", followed.status)

	r.localize(true)
	r.untilLatest("drive_on_heading", ros.GoalCanceled)
	r.arrives(goal, place)
	assert.True(r.t, r.ran["LocalSurvivalMode"])
	assert.False(r.t, r.ran["NavigationRecovery"])
}

func (r *robot) surviveOnAPointCloud() {
	const topic, parameter = "cloud", "survival_sensor_topic"
	clouds, err := ros.NewPublisher(r.Node, msgs.PointCloud2Msg, topic, ros.SensorQoS)
	require.NoError(r.t, err)
	defer clouds.Close()
	beat := r.NewTimer(func() { clouds.Publish(&msgs.PointCloud2{Header: msgs.Header{Stamp: r.Now()}}) }).Every(100 * time.Millisecond)
	defer beat.Stop()
	defer r.set("bt_navigator", parameter, r.parameter(parameter))
	r.set("bt_navigator", parameter, msgs.ParameterValue{Type: msgs.ParameterString, StringValue: topic})

	r.loseLocalization()
	goal := r.navigate(r.ahead(3), "")
	r.untilLatest("drive_on_heading", ros.GoalExecuting)
	goal.Cancel()
	r.ends(goal, ros.GoalCanceled)
}

// hopelessGoal is one that no motion can help with.
func (r *robot) hopelessGoal() {
	from := r.pose
	goal := r.navigate(offTheMap, "")
	r.ends(goal, ros.GoalAborted)
	r.rests()

	assert.Equal(r.t, from, r.pose)
	assert.Len(r.t, r.calls("compute_path_to_pose"), 1)
	r.untilLogged(r.stack, `bt_navigator\]: Goal aborted.*compute_path_to_pose`)
	if r.Distro >= msgs.Jazzy {
		assert.Equal(r.t, msgs.ComputePathToPoseGoalOutsideMap, goal.Result.ErrorCode)
		assert.Contains(r.t, goal.Result.ErrorMsg, "compute_path_to_pose")
	}
}

// failureThatStays has one retry, since eight would take minutes.
func (r *robot) failureThatStays() {
	const parameter = "navigation_retries"
	defer r.set("bt_navigator", parameter, r.parameter(parameter))
	r.set("bt_navigator", parameter, msgs.ParameterValue{Type: msgs.ParameterInteger, IntegerValue: 1})
	r.ends(r.navigate(inACrate, ""), ros.GoalAborted)
	r.stops()

	assert.Equal(r.t, []string{"backup", "spin"}, serversOf(r.calls(behaviors...)))
	r.untilLogged(r.stack, `bt_navigator\]: Goal aborted.*compute_path_to_pose`)
}

// drivesOnWithout makes a real server fail from mid-drive on, by asking it for a plugin that it lacks.
func drivesOnWithout(selector, usual string) func(*robot) {
	return func(r *robot) {
		place := r.ahead(1.5)
		goal := r.navigate(place, "")
		r.untilDriving()
		r.choose(selector, unknownPlugin, usual)
		r.untilLogged(r.stack, `_server\]: .*`+unknownPlugin)
		r.arrives(goal, place)
		assert.Empty(r.t, r.calls(behaviors...))
	}
}

func (r *robot) unknownController() {
	goal := r.navigate(r.ahead(3), "")
	r.untilDriving()
	r.choose("controller_selector", unknownPlugin, "FollowPath")
	r.ends(goal, ros.GoalAborted)
	r.stops()
	assert.Empty(r.t, r.calls(behaviors...))
	r.untilLogged(r.stack, `bt_navigator\]: Goal aborted.*follow_path`)
}

func (r *robot) replaceGoal() {
	first := r.navigate(r.ahead(3), "")
	r.untilDriving()
	unreachable := r.navigate(inACrate, "")
	r.ends(first, ros.GoalAborted)

	r.untilLatest("backup", ros.GoalExecuting)
	last := r.navigate(r.ahead(3), "")
	r.ends(unreachable, ros.GoalAborted)
	r.untilLatest("backup", ros.GoalCanceled)
	r.untilDriving()

	// Goals in quick succession catch the servers between two of their own.
	for i := range 10 {
		previous := last
		last = r.navigate(r.ahead(2+float64(i%2)), "")
		r.ends(previous, ros.GoalAborted)
		r.pass(time.Duration(i) * pollPeriod)
	}
	aside := grid.Pose{Point: r.pose.Point, Yaw: r.pose.Bearing(grid.Point{}) + 0.5}
	aside.Point = aside.Ahead(1)
	r.arrives(r.navigate(aside, ""), aside)
	r.ends(last, ros.GoalAborted)
	assert.Equal(r.t, []string{"backup"}, serversOf(r.calls(behaviors...)))
}

func (r *robot) cancelGoal() {
	cancelDuring := func(server string, goal *navigation) {
		r.untilLatest(server, ros.GoalExecuting)
		goal.Cancel()
		r.ends(goal, ros.GoalCanceled)
		r.stops()
		assert.Equal(r.t, ros.GoalCanceled, r.latest(server).status, server)
		r.forget()
	}
	driving := r.navigate(r.ahead(3), "")
	r.untilDriving()
	cancelDuring("follow_path", driving)

	cancelDuring("backup", r.navigate(inACrate, ""))

	r.loseLocalization()
	cancelDuring("drive_on_heading", r.navigate(r.ahead(3), ""))
}
