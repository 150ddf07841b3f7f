package plugins_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/plugins"
	"btnav/msgs"
	"btnav/sim"
)

var threadedTwirl = plugin{ID: "Twirl", Tick: func(i *instance) bt.Status {
	if i.Status != bt.Running {
		plugins.SendGoalFromThread(i, msgs.SpinAction, "spin", fullTurn)
	}
	return awaitGoal(i)
}}

func TestAPluginsMotionWaitsForTheOneThatItHalts(t *testing.T) {
	for name, mine := range map[string]plugin{"in its tick": twirl(nil), "on a thread": threadedTwirl} {
		t.Run(name, func(t *testing.T) {
			var r *rig
			began := false
			r = newRig(t, []plugin{mine, inTurn, condition("Began", func(*instance) bool {
				began = began || r.moving()
				return began
			})})
			r.succeeds(r.send(`<ReactiveFallback><InTurn><Began/><Twirl/></InTurn>` + drive + `</ReactiveFallback>`))
			drive, spin := r.callsTo("follow_path")[0], r.callsTo("spin")[0]
			assert.Equal(t, sim.ByCancel, drive.EndedBy)
			assert.GreaterOrEqual(t, spin.At, drive.EndedAt)
			assert.Equal(t, sim.Succeeded, spin.Outcome)
		})
	}
}

func TestAThreadMayUseAClientThatAnotherNodeMade(t *testing.T) {
	var maker *instance
	first := condition("First", always)
	first.Create = func(i *instance) { maker = i }
	r := newRig(t, []plugin{first, {ID: "Twirl", Tick: func(i *instance) bt.Status {
		if i.Status != bt.Running {
			plugins.SendGoalFromThread(maker, msgs.SpinAction, "spin", fullTurn)
		}
		return awaitGoal(maker)
	}}})
	r.succeeds(r.send(`<Sequence><First/><Twirl/></Sequence>`))
}

func TestOfTwoMotionsSideBySideTheLaterFails(t *testing.T) {
	r := newRig(t, []plugin{twirl(nil)})
	reason := r.fails(r.send(`<Sequence>` + plan + `<Parallel>` + follow + `<Twirl/></Parallel></Sequence>`))
	assert.Contains(t, reason, "Twirl failed: /spin: not started, since a goal of /follow_path was still running")
	assert.Empty(t, r.callsTo("spin"))

	reason = r.fails(r.send(`<Sequence>` + plan + `<Parallel><Twirl/>` + follow + `</Parallel></Sequence>`))
	assert.Contains(t, reason, "not started, since a goal of /spin was still running")
	assert.Len(t, r.Hosts, 1, "a refusal is no fault of the plugin's")
}

func TestAMotionIsCancelledThoughItsPluginNeverHeardOfItAgain(t *testing.T) {
	r := newRig(t, []plugin{{ID: "Twirl", Tick: func(i *instance) bt.Status {
		if i.Status != bt.Running {
			plugins.SendGoal(i, msgs.SpinAction, "spin", fullTurn, true)
		}
		return bt.Running
	}}})
	g := r.send(`<Twirl/>`)
	r.until(r.moving)
	g.Cancel()
	assert.Less(t, r.until(g.Done), 200*time.Millisecond)
	assert.Equal(t, sim.ByCancel, r.callsTo("spin")[0].EndedBy)
}

func TestAnyGoalOfACrashedPluginIsCancelled(t *testing.T) {
	r := newRig(t, []plugin{{ID: "Nap", Tick: func(i *instance) bt.Status {
		plugins.SendGoal(i, msgs.WaitAction, "wait", msgs.WaitGoal{Time: time.Minute}, false)
		i.Sleep(time.Second)
		panic(plugins.Crash{})
	}}})
	r.fails(r.send(`<Parallel><Spin spin_dist="6"/><Nap/></Parallel>`))
	r.Bus.Run(time.Second)
	assert.Equal(t, sim.ByCancel, r.callsTo("wait")[0].EndedBy)
}

func TestAPauseStopsAPluginsMotionAndIsNotTakenForItsEnd(t *testing.T) {
	r := newRig(t, []plugin{twirl(nil)})
	g := r.send(`<Twirl/>`)
	r.until(r.moving)
	r.trigger("pause")
	r.Bus.Run(5 * time.Second)
	require.False(t, r.moving())
	r.trigger("resume")
	r.succeeds(g)
	require.Len(t, r.callsTo("spin"), 2)
	assert.Equal(t, sim.Succeeded, r.callsTo("spin")[1].Outcome)
}

func TestAPluginMayUpdateItsOwnMotion(t *testing.T) {
	var r *rig
	r = newRig(t, []plugin{{ID: "Follow", Tick: func(i *instance) bt.Status {
		if i.Status != bt.Running || len(r.callsTo("follow_path")) == 1 && r.moving() {
			plugins.SendGoal(i, msgs.FollowPathAction, "follow_path", msgs.FollowPathGoal{Path: *i.Get("path").(*msgs.Path)}, false)
			i.Sleep(100 * time.Millisecond)
			i.Goal = 0
		}
		return awaitGoal(i)
	}}})
	r.succeeds(r.send(`<Sequence>` + plan + `<Follow/></Sequence>`))
	require.Len(t, r.callsTo("follow_path"), 2)
	assert.Equal(t, sim.ByPreemption, r.callsTo("follow_path")[0].EndedBy)
}

func TestAHaltMayNotStartAMotion(t *testing.T) {
	r := newRig(t, []plugin{{ID: "Mine", Tick: func(*instance) bt.Status { return bt.Running }, Halt: func(i *instance) {
		plugins.SendGoal(i, msgs.SpinAction, "spin", fullTurn, false)
	}}})
	r.fails(r.send(`<Timeout msec="100"><Mine/></Timeout>`))
	assert.Empty(t, r.callsTo("spin"))
	assert.Contains(t, r.log.String(), "its goal for /spin was refused")
}

func TestTheNextNavigatorStopsAMotionThatAPluginLeft(t *testing.T) {
	r := newRig(t, []plugin{twirl(nil)})
	r.send(`<Twirl/>`)
	r.until(r.moving)
	r.Bus.Kill("/bt_navigator")
	r.Hosts[0].Close()
	require.NoError(t, r.StartNavigator())
	r.Bus.Run(2 * time.Second)
	assert.Equal(t, sim.ByCancel, r.callsTo("spin")[0].EndedBy)
}
