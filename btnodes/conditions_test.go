package btnodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

func TestErrorCodeConditions(t *testing.T) {
	for node, codes := range map[string][]uint16{
		`AreErrorCodesPresent error_codes_to_check="7;102"`: {7, 102},
		"WouldAControllerRecoveryHelp":                      {100, 104, 105, 106},
		"WouldAPlannerRecoveryHelp":                         {200, 207, 208, 300, 307, 308},
		"WouldARouteRecoveryHelp":                           {400, 404, 405},
		"WouldASmootherRecoveryHelp":                        {500, 502, 503, 504},
	} {
		r := load(t, "<"+node+` error_code="{code}"/>`)
		assert.Equal(t, F, r.Tick())
		var passed []uint16
		for code := range uint16(1000) {
			if r.set("code", code); r.Tick() == S {
				passed = append(passed, code)
			}
		}
		assert.Equal(t, codes, passed, node)
	}
}

func TestGoalUpdatedInterruptsUnderAReactiveParent(t *testing.T) {
	r := load(t, `<Sequence><A/><ReactiveFallback><GoalUpdated goal="" goals=""/><Busy/></ReactiveFallback></Sequence>`)
	r.set("goal", at(1))
	assert.Equal(t, R, r.Tick())
	r.set("goal", at(1))
	assert.Equal(t, R, r.Tick(), "the same goal")
	r.set("goals", goals(2))
	assert.Equal(t, S, r.Tick())
	assert.Equal(t, 1, r.busy.halts)

	r.a.result = R
	r.Tick()
	r.set("goal", at(3))
	r.a.result = S
	assert.Equal(t, R, r.Tick(), "a change while it was not watching")
}

func TestGlobalUpdatedGoal(t *testing.T) {
	r := load(t, `<GlobalUpdatedGoal goal="{target}"/>`)
	assert.Equal(t, []bt.Status{S, F}, []bt.Status{r.Tick(), r.Tick()})
	r.set("target", at(1))
	assert.Equal(t, []bt.Status{S, F}, []bt.Status{r.Tick(), r.Tick()})
	r.restart()
	assert.Equal(t, S, r.Tick())
}

func TestTimers(t *testing.T) {
	for _, element := range []string{`<TimeExpired seconds="2"/>`, `<PathExpiringTimer seconds="2" path="{path}"/>`} {
		r := hold(t, element)
		assert.Equal(t, []bt.Status{F, F, S, F}, []bt.Status{r.next(), r.after(1900 * ms), r.after(200 * ms), r.next()}, element)
		r.restart()
		assert.Equal(t, F, r.after(time.Minute), element)
	}
	r := load(t, `<PathExpiringTimer path="{path}"/>`)
	for _, step := range []struct {
		path *msgs.Path
		want bt.Status
	}{{line(1), F}, {line(2), F}, {line(2), S}} {
		r.set("path", step.path)
		r.Advance(time.Second)
		assert.Equal(t, step.want, r.Tick())
	}
}

func TestConditionsOnWhereTheRobotIs(t *testing.T) {
	for element, want := range map[string][]bt.Status{
		`<DistanceTraveled distance="1.5"/>`:                       {F, F, S, F},
		`<GoalReached goal="` + pose(2.2) + `"/>`:                  {F, F, S, F},
		`<IsGoalNearby path="{path}" proximity_threshold="1.5"/>`:  {F, F, S, S},
		`<TransformAvailable parent="map" child="base_link"/>`:     {S, S, S, S},
		`<TransformAvailable parent="map" child="no_such_frame"/>`: {F, F, F, F},
	} {
		r := hold(t, element)
		r.set("path", line(0, 1, 2, 3))
		var got []bt.Status
		for x := range 4 {
			r.Place(float64(x), 0, 0)
			got = append(got, r.next())
		}
		assert.Equal(t, want, got, element)
		assert.Equal(t, F, r.after(2*time.Second), "%s, with a stale pose", element)
	}
}

func TestInitialPoseReceived(t *testing.T) {
	r := load(t, `<InitialPoseReceived/>`)
	r.Env.RequireInitialPose = true
	assert.Equal(t, F, r.Tick())
	r.Place(0, 0, 0)
	assert.Equal(t, S, r.Tick())
}

func TestBatteryConditions(t *testing.T) {
	state := msgs.BatteryState{Percentage: 0.2, Voltage: 24, PowerSupplyStatus: msgs.PowerSupplyStatusCharging}
	for element, want := range map[string]bt.Status{
		`<IsBatteryLow min_battery="0.2"/>`: S, `<IsBatteryLow min_battery="0.19"/>`: F,
		`<IsBatteryLow min_battery="23" is_voltage="true"/>`: F, `<IsBatteryLow min_battery="25" is_voltage="true"/>`: S,
		`<IsBatteryCharging/>`: S, `<IsBatteryCharging battery_topic="other"/>`: F,
	} {
		r := load(t, element)
		assert.Equal(t, F, r.Tick(), "%s, before any message", element)
		nodetest.Publisher(r.Rig, msgs.BatteryStateMsg, "battery_status", ros.QoS{Depth: 1, BestEffort: true})(state)
		assert.Equal(t, want, r.Tick(), element)
	}
}

func TestIsStopped(t *testing.T) {
	for _, id := range []string{"IsStopped", "CheckStopStatus"} {
		r := hold(t, "<"+id+` duration_stopped="500"/>`)
		drive := r.odometry()
		drive(-0.02)
		assert.Equal(t, F, r.next())
		drive(0.005)
		assert.Equal(t, []bt.Status{R, R, S}, []bt.Status{r.next(), r.after(450 * ms), r.after(100 * ms)})
	}
}

func TestIsStuck(t *testing.T) {
	r := load(t, `<IsStuck/>`)
	drive := r.odometry()
	var got []bt.Status
	for _, speed := range []float64{0.5, 0.4, 0, 0} {
		r.Advance(18 * ms)
		drive(speed)
		got = append(got, r.Tick())
	}
	assert.Equal(t, []bt.Status{F, F, S, F}, got)
}

func TestIsWithinPathTrackingBounds(t *testing.T) {
	r := load(t, `<IsWithinPathTrackingBounds max_error_left="0.5" max_error_right="-0.2" max_error_heading="1" tracking_feedback="{tracking}"/>`)
	assert.Equal(t, S, r.Tick(), "no feedback yet")
	for errors, want := range map[[2]float32]bt.Status{{0.4, 0}: S, {0.6, 0}: F, {-0.1, 0.9}: S, {-0.3, 0}: F, {0, -1.1}: F} {
		r.set("tracking", msgs.TrackingFeedback{PositionTrackingError: errors[0], HeadingTrackingError: errors[1]})
		assert.Equal(t, want, r.Tick(), errors)
	}
}

func TestValidatePathSendsItsPortsAndReportsCollisions(t *testing.T) {
	for id, cost := range map[string]uint8{"IsPathValid": 253, "ValidatePath": 254} {
		r := load(t, "<"+id+` path="{path}" layer_name="voxels" max_lookahead_distance="3" collision_poses="{hits}"/>`)
		var got msgs.IsPathValidRequest
		nodetest.Serve(r.Rig, msgs.IsPathValidSrv, "is_path_valid", func(q *msgs.IsPathValidRequest) msgs.IsPathValidResponse {
			got = *q
			return msgs.IsPathValidResponse{Success: true, InvalidPoseIndices: []int32{1, 99}}
		})
		r.set("path", line(4, 5, 6))
		assert.Equal(t, F, r.Run(time.Second))
		assert.Equal(t, msgs.IsPathValidRequest{Path: *line(4, 5, 6), MaxCost: cost, LayerName: "voxels", StopAtFirstCollision: true, MaxLookaheadDistance: 3}, got)
		assert.Equal(t, []float64{5}, r.goals("hits"))
	}
}

func TestCallsThatBlockInNav2NeitherHaltNorStarveASibling(t *testing.T) {
	r := load(t, `<ReactiveSequence>
		<GetCurrentPose current_pose="{here}"/><Inverter><CheckPoseOccupancy pose="{here}"/></Inverter>
		<TruncatePathLocal input_path="{path}" output_path="{rest}" distance_backward="0"/><ValidatePath path="{rest}"/>
		<ReinitializeGlobalLocalization/><CancelSpin/><Busy/></ReactiveSequence>`)
	serveCosts(r)
	nodetest.Serve(r.Rig, msgs.IsPathValidSrv, "is_path_valid", func(*msgs.IsPathValidRequest) msgs.IsPathValidResponse {
		return msgs.IsPathValidResponse{Success: true, IsValid: true}
	})
	nodetest.Serve(r.Rig, msgs.EmptySrv, "reinitialize_global_localization", func(*msgs.EmptyRequest) msgs.EmptyResponse { return msgs.EmptyResponse{} })
	nodetest.ServeAction(r.Rig, msgs.SpinAction, "spin")
	r.set("path", line(0, 1, 2, 3, 4, 5))
	for i := range 200 {
		r.Place(float64(i)/40, 0, 0)
		r.Advance(8 * ms)
		require.Equal(t, R, r.Tick())
	}
	assert.Zero(t, r.busy.halts)
	assert.Greater(t, r.busy.ticks, 10)
}

func TestSlowTicksDoNotDropTheAnswerThatIsAwaited(t *testing.T) {
	r := hold(t, `<CheckPoseOccupancy pose="`+pose(254)+`"/>`)
	serveCosts(r)
	r.Advance(10 * ms)
	assert.Equal(t, []bt.Status{R, S}, []bt.Status{r.next(), r.after(500 * ms)})
}
