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

func (r *rig) ticks() []int { return []int{r.a.ticks, r.b.ticks, r.c.ticks, r.d.ticks} }

func TestPipelineSequenceGoesOnPastAnEarlierRunningChild(t *testing.T) {
	r := load(t, `<PipelineSequence><A/><B/></PipelineSequence>`)
	r.a.result, r.b.result = R, R
	r.Tick()
	r.a.result = S
	r.Tick()
	r.a.result = R
	assert.Equal(t, R, r.Tick())
	assert.Equal(t, []int{3, 2, 0, 0}, r.ticks())
	r.a.result = F
	assert.Equal(t, F, r.Tick())
	assert.Equal(t, 1, r.b.halts)
}

func TestRecoveryNodeMakesOneAttemptMoreThanItHasRetries(t *testing.T) {
	r := load(t, `<RecoveryNode number_of_retries="2"><A/><B/></RecoveryNode>`)
	r.a.result = F
	assert.Equal(t, F, r.Tick())
	assert.Equal(t, []int{3, 2, 0, 0}, r.ticks())
	r.b.result = F
	assert.Equal(t, F, r.Tick())
	assert.Equal(t, []int{4, 3, 0, 0}, r.ticks())
}

func TestRoundRobinWrapsAsItsDistroDoes(t *testing.T) {
	for _, c := range []struct {
		distro msgs.Distro
		port   string
		second bt.Status
	}{{msgs.Kilted, "", S}, {msgs.Lyrical, "", F}, {msgs.Lyrical, `wrap_around="true"`, S}} {
		r := newRigOn(t, c.distro)
		r.Load(`<RoundRobin ` + c.port + `><A/><B/><C/></RoundRobin>`)
		r.b.result = F
		assert.Equal(t, []bt.Status{S, c.second, S}, []bt.Status{r.Tick(), r.Tick(), r.Tick()})
		r.restart()
		r.Tick()
		assert.Equal(t, []int{3, 1, 1, 0}, r.ticks())
	}
}

func TestNonblockingSequence(t *testing.T) {
	r := load(t, `<NonblockingSequence><A/><C _skipIf="true"/><B/></NonblockingSequence>`)
	r.a.result = R
	assert.Equal(t, R, r.Tick())
	r.b.result = F
	assert.Equal(t, F, r.Tick())
	assert.Equal(t, 1, r.a.halts)
	r.a.result, r.b.result = S, S
	assert.Equal(t, S, r.Tick())
	assert.Equal(t, []int{3, 3, 0, 0}, r.ticks())
}

func TestPersistentSequenceSurvivesAHalt(t *testing.T) {
	r := load(t, `<PersistentSequence current_child_idx="{place}"><A/><B/><C/></PersistentSequence>`)
	_, err := r.Tree.Tick(0)
	assert.ErrorContains(t, err, "set it first")
	r.set("place", 0)
	r.b.result = R
	r.Tick()
	r.Halt()
	r.Tick()
	assert.Equal(t, []int{1, 2, 0, 0}, r.ticks())
	r.set("place", 2)
	assert.Equal(t, S, r.Tick())
	assert.Equal(t, 2, r.b.halts, "the child that was jumped over")
	assert.Equal(t, "0", r.text("place"))
}

func TestPauseResumeController(t *testing.T) {
	const element = `<PauseResumeController pause_service_name="hold" resume_service_name="go"><Busy/><A/><B/><C/></PauseResumeController>`
	r := load(t, element)
	r.Load(element) // a reloaded tree takes the services over
	call := func(name string) (granted bool) {
		client, err := ros.NewClient(r.Peer, msgs.TriggerSrv, name)
		require.NoError(t, err)
		r.Advance(10 * ms)
		_, err = client.Call(&msgs.TriggerRequest{}, func(response *msgs.TriggerResponse, _ error) { granted = response.Success })
		require.NoError(t, err)
		r.Advance(10 * ms)
		return granted
	}
	assert.False(t, call("hold"), "not running")
	r.Tick()
	assert.False(t, call("go"), "not paused")
	assert.True(t, call("hold"))
	assert.Equal(t, R, r.Run(20*ms))
	assert.Equal(t, []int{2, 1, 0, 0}, r.ticks())
	assert.Equal(t, probe{result: R, ticks: 1, halts: 1}, *r.busy)
	assert.False(t, call("hold"), "already paused")
	assert.True(t, call("go"))
	r.busy.result = S
	assert.Equal(t, S, r.Run(20*ms))
	assert.Equal(t, []int{2, 1, 1, 0}, r.ticks())
}

func TestRateController(t *testing.T) {
	r := hold(t, `<RateController hz="2"><A/></RateController>`)
	assert.Equal(t, []bt.Status{S, R, S, R}, []bt.Status{r.next(), r.after(490 * ms), r.after(10 * ms), r.next()})
}

func TestDistanceController(t *testing.T) {
	r := hold(t, `<DistanceController distance="1"><A/></DistanceController>`)
	var got []bt.Status
	for _, x := range []float64{0, 0.9, 1.1, 2, 2.2} {
		r.Place(x, 0, 0)
		got = append(got, r.next())
	}
	assert.Equal(t, []bt.Status{S, R, S, R, S}, got)
	r.a.result = R
	r.Place(9, 0, 0)
	r.next()
	assert.Equal(t, F, r.after(2*time.Second), "the pose is stale")
	assert.Equal(t, 1, r.a.halts)
}

func TestSpeedController(t *testing.T) {
	for speed, runs := range map[float64]int{0: 10, 0.25: 30, 0.9: 50} {
		r := hold(t, `<SpeedController min_rate="1" max_rate="5"><A/></SpeedController>`)
		drive := r.odometry()
		for range 1000 {
			drive(speed)
			r.after(8 * ms)
		}
		assert.InDelta(t, runs, r.a.ticks, 1, speed)
		r.set("goal", at(1))
		assert.Equal(t, []bt.Status{S, R}, []bt.Status{r.next(), r.next()}, "a new goal")
	}
	assert.ErrorContains(t, newRig(t).TryLoad(`<SpeedController min_rate="0"><A/></SpeedController>`), "above 0")
}

func TestGoalUpdatedController(t *testing.T) {
	r := hold(t, `<GoalUpdatedController><A/></GoalUpdatedController>`)
	assert.Equal(t, []bt.Status{S, R}, []bt.Status{r.next(), r.next()})
	r.a.result = R
	r.set("goal", at(1))
	r.next()
	r.set("goal", at(2))
	r.a.result = S
	assert.Equal(t, []bt.Status{S, S, R}, []bt.Status{r.next(), r.next(), r.next()}, "a change in mid-run gets a run of its own")
}

func TestSingleTrigger(t *testing.T) {
	r := hold(t, `<SingleTrigger><A/></SingleTrigger>`)
	r.a.result = R
	r.next()
	r.a.result = S
	assert.Equal(t, []bt.Status{S, F, F}, []bt.Status{r.next(), r.next(), r.next()})
	r.Halt()
	assert.Equal(t, S, r.next())
}

func TestGoalUpdater(t *testing.T) {
	r := load(t, `<GoalUpdater input_goal="{goal}" output_goal="{out}" input_goals="{goals}" output_goals="{outs}"><A/></GoalUpdater>`)
	stamped := func(x float64, stamp msgs.Time) msgs.PoseStamped {
		return msgs.PoseStamped{Header: msgs.Header{Stamp: stamp, FrameID: "map"}, Pose: at(x).Pose}
	}
	inForce := func() float64 {
		require.Equal(t, S, r.Tick())
		return nodetest.Get[msgs.PoseStamped](r.Rig, "out").Pose.Position.X
	}
	update := nodetest.Publisher(r.Rig, msgs.PoseStampedMsg, "goal_update", ros.DefaultQoS)
	r.set("goal", stamped(1, 100))
	r.set("goals", goals(1, 2))
	update(stamped(2, 99))
	assert.Equal(t, 1.0, inForce(), "an older update")
	update(stamped(3, 101))
	nodetest.Publisher(r.Rig, msgs.GoalsMsg, "goals_update", ros.DefaultQoS)(msgs.Goals{Header: msgs.Header{Stamp: 5}, Goals: poses(7)})
	assert.Equal(t, 3.0, inForce())
	assert.Equal(t, []float64{7}, r.goals("outs"))

	r.ReplaceGoal()
	r.set("goal", at(4))
	assert.Equal(t, 4.0, inForce(), "a replacement with no stamp")
	assert.Equal(t, []float64{1, 2}, r.goals("outs"))
	update(stamped(5, 102))
	r.Idle(0)
	r.restart()
	assert.Equal(t, 4.0, inForce(), "an update from before the goal")
}

func TestPathLongerOnApproach(t *testing.T) {
	r := load(t, `<PathLongerOnApproach path="{path}"><Busy/></PathLongerOnApproach>`)
	for i, step := range []struct {
		path *msgs.Path
		want bt.Status
	}{
		{line(5, 0), S}, {line(5, 20, 0), S}, // longer, but far from the goal
		{line(2, 0), S}, {line(2, 9, 1), S}, // longer, but to another goal
		{line(2, 1), S}, {line(2, 4, 1), R}, {line(2, 5, 1), R}, {line(2, 1), S},
	} {
		r.set("path", step.path)
		assert.Equal(t, step.want, r.Tick(), i)
	}
	assert.Equal(t, 1, r.busy.halts, "the child does not outlive the detour")
}
