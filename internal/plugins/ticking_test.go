package plugins_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/plugins"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

func TestSlowConditionsUnderAReactiveParentHaltNothingUntilOneFails(t *testing.T) {
	var order strings.Builder
	holds := true
	r := newRig(t, []plugin{condition("Slow", func(i *instance) bool {
		order.WriteString(i.Name)
		i.Sleep(30 * time.Millisecond)
		return holds
	})})
	g := r.send(`<ReactiveSequence><Slow name="a"/><Slow name="b"/><Slow name="c"/>` + drive + `</ReactiveSequence>`)
	r.until(r.moving)
	r.Bus.Run(2 * time.Second)
	require.Len(t, r.callsTo("follow_path"), 1)
	require.Equal(t, sim.Running, r.callsTo("follow_path")[0].Outcome)
	assert.Regexp(t, `^(abc){20,}a?b?$`, order.String())

	holds = false
	assert.Less(t, r.until(g.Done), 200*time.Millisecond)
	assert.Equal(t, sim.ByCancel, r.callsTo("follow_path")[0].EndedBy)
}

func TestABlockedPluginHoldsUpNoCancelAndNoBond(t *testing.T) {
	var r *rig
	blocks := true
	r = newRig(t, []plugin{condition("Slow", func(i *instance) bool {
		if blocks && r.moving() {
			blocks = false
			i.Sleep(8 * time.Second)
		}
		return true
	})})
	beats := 0
	_, err := ros.Subscribe(r.user, msgs.BondStatusMsg, "bond", ros.DefaultQoS, ros.Prompt, func(*msgs.BondStatus) { beats++ })
	require.NoError(t, err)
	body := `<ReactiveSequence><Slow/>` + drive + `</ReactiveSequence>`
	g := r.send(body)
	r.until(r.moving)
	beats = 0
	r.Bus.Run(time.Second)
	assert.InDelta(t, 10, beats, 1)

	g.Cancel()
	assert.Less(t, r.until(g.Done), 100*time.Millisecond)
	assert.Equal(t, sim.ByCancel, r.callsTo("follow_path")[0].EndedBy)
	r.succeeds(r.send(body))
	assert.Len(t, r.Hosts, 1)
}

// inTurn is a Sequence.
var inTurn = plugin{ID: "InTurn", Kind: bt.Control, Tick: func(i *instance) bt.Status {
	status := bt.Success
	for child := 0; child < len(i.Children) && status == bt.Success; child++ {
		if i.Children[child] != bt.Success {
			status = i.TickChild(child)
		}
	}
	for child := 0; child < len(i.Children) && status != bt.Running; child++ {
		i.HaltChild(child)
	}
	return status
}}

func TestControlsAndDecoratorsTickNodesOfBothLanguages(t *testing.T) {
	var r *rig
	ticks := 0
	untilMoving := plugin{ID: "UntilMoving", Kind: bt.Decorator, Tick: func(i *instance) bt.Status {
		if !r.moving() {
			return i.TickChild(0)
		}
		i.HaltChild(0)
		i.Sleep(time.Second)
		return bt.StatusOf(!r.moving())
	}}
	r = newRig(t, []plugin{inTurn, untilMoving, condition("Count", func(*instance) bool { ticks++; return true })})
	r.succeeds(r.send(`<Repeat num_cycles="2"><InTurn>` + plan + `<Count/><UntilMoving>` + follow + `</UntilMoving></InTurn></Repeat>`))
	assert.Equal(t, 2, ticks)
	assert.Len(t, r.callsTo("compute_path_to_pose"), 2, "a child that was reset starts anew")
	require.Len(t, r.callsTo("follow_path"), 2)
	assert.Equal(t, sim.ByCancel, r.callsTo("follow_path")[1].EndedBy)
}

func TestADecoratorThatNeverReturnsCanBeCancelled(t *testing.T) {
	r := newRig(t, []plugin{condition("Mine", always), {ID: "Busy", Kind: bt.Decorator, Tick: func(i *instance) bt.Status {
		for round := 1; i.TickChild(0) == bt.Running; round++ {
			if round%100 == 0 {
				i.Sleep(10 * time.Millisecond) // or virtual time would stand still
			}
		}
		return bt.Success
	}}})
	g := r.send(`<Busy><Spin spin_dist="6"/></Busy>`)
	r.until(r.moving)
	g.Cancel()
	assert.Less(t, r.until(g.Done), 100*time.Millisecond)
	r.succeeds(r.send(`<Mine/>`))
	assert.Len(t, r.Hosts, 2, "it went on looping, so it was taken for hung")
}

func TestAParentWaitsForAHalt(t *testing.T) {
	var r *rig
	var haltedAt time.Duration
	r = newRig(t, []plugin{{ID: "Mine", Tick: func(*instance) bt.Status { return bt.Running }, Halt: func(i *instance) {
		i.Sleep(time.Second)
		haltedAt = r.Bus.Elapsed()
	}}})
	r.succeeds(r.send(`<Fallback><Timeout msec="100"><Mine/></Timeout>` + plan + `</Fallback>`))
	require.NotZero(t, haltedAt)
	assert.GreaterOrEqual(t, r.callsTo("compute_path_to_pose")[0].At, haltedAt)
}

func TestValuesCrossBothWaysWithOrWithoutPorts(t *testing.T) {
	type token struct{ secret int }
	var r *rig
	halve := plugin{
		ID: "Halve", Ports: []bt.PortModel{port("in", bt.Input, "nav_msgs::msg::Path"), port("out", bt.Output, "nav_msgs::msg::Path"), port("token", bt.Output, "token")},
		Tick: func(i *instance) bt.Status {
			path := *i.Get("in").(*msgs.Path)
			path.Poses = path.Poses[:len(path.Poses)/2]
			i.Set("out", &path)
			i.Set("token", token{7})
			i.Set("x", i.Get("goal").(msgs.PoseStamped).Pose.Position.X+float64(i.Get("offset").(int64)))
			i.Set("number_recoveries", i.Get("number_recoveries").(int)+2)
			return bt.Success
		},
	}
	hasToken := condition("HasToken", func(i *instance) bool { return i.Get("token") == token{7} })
	hasToken.Ports = []bt.PortModel{port("token", bt.Input, "token")}
	r = newRig(t, []plugin{halve, hasToken})
	g := r.send(`<Sequence>` + plan + `<Script code="offset := 10"/><Halve in="{path}" out="{half}" token="{t}"/><ScriptCondition code="x == 15"/>
		<ReactiveSequence><HasToken token="{t}"/><FollowPath path="{half}"/></ReactiveSequence></Sequence>`)
	r.until(r.moving)
	sent := r.Hosts[0].Values
	r.succeeds(g)
	assert.InDelta(t, 3.5, r.Sim.Pose().X, 0.35)
	assert.Equal(t, 2, r.Navigator.Recoveries())
	assert.Equal(t, sent, r.Hosts[0].Values, "what has not changed is not sent again")
}

func TestAValueOfTheWrongTypeFailsItsWriter(t *testing.T) {
	r := newRig(t, []plugin{condition("Mine", func(i *instance) bool {
		i.Set("goal", 3)
		return true
	})})
	assert.Contains(t, r.fails(r.send(`<Mine/>`)), "Mine failed: {goal} is of type geometry_msgs::msg::PoseStamped")
}

func TestANewGoalSurvivesWhatABlockedPluginWrites(t *testing.T) {
	r := newRig(t, []plugin{condition("Rewrite", func(i *instance) bool {
		goal := i.Get("goal")
		i.Sleep(time.Second)
		i.Set("goal", goal)
		return true
	})})
	tree := treeFile(t, `<Sequence><Rewrite/>`+drive+`</Sequence>`)
	r.sendTo(7, tree)
	r.Bus.Run(500 * time.Millisecond)
	r.succeeds(r.sendTo(4, tree))
	assert.InDelta(t, 4, r.Sim.Pose().X, 0.3)
}

func TestAGoalThatAPluginCopiedIsKnownToBeOld(t *testing.T) {
	pose := "geometry_msgs::msg::PoseStamped"
	r := newRig(t, []plugin{{ID: "Copy", Ports: []bt.PortModel{port("in", bt.Input, pose), port("out", bt.Output, pose)}, Tick: func(i *instance) bt.Status {
		i.Set("out", i.Get("in"))
		return bt.Success
	}}})
	tree := treeFile(t, `<Sequence><Copy in="{goal}" out="{kept}"/><ComputePathToPose goal="{kept}" path="{path}"/>`+follow+`<Spin spin_dist="1"/></Sequence>`)
	r.sendTo(4, tree)
	r.until(r.moving)
	r.succeeds(r.sendTo(6, tree))
	assert.InDelta(t, 6, r.Sim.Pose().X, 0.3)
	assert.Len(t, r.callsTo("spin"), 1, "the tree goes on only at the right place")
}

func TestAFaultInMidDriveFailsTheNodeAndStopsTheRobot(t *testing.T) {
	for reason, fault := range faults {
		t.Run(reason, func(t *testing.T) {
			var r *rig
			faulty := true
			r = newRig(t, []plugin{twirl(func(i *instance) {
				if faulty && r.moving() {
					fault(i)
				}
			})}, "plugin_timeout:=2.0")
			tree := treeFile(t, `<Twirl name="look around"/>`)
			assert.Contains(t, r.fails(r.sendTo(5, tree)), "look around failed: "+reason)
			assert.Equal(t, sim.ByCancel, r.callsTo("spin")[0].EndedBy)

			faulty = false
			r.Bus.Run(time.Second)
			require.Len(t, r.Hosts, 2, "a fresh host is made ready between goals")
			assert.Error(t, r.Hosts[0].Ended)
			r.succeeds(r.sendTo(5, tree))
			assert.Len(t, r.Hosts, 2)
		})
	}
}

func TestAFaultOfAnInvertedGuardEndsTheDrive(t *testing.T) {
	for reason, fault := range faults {
		t.Run(reason, func(t *testing.T) {
			var r *rig
			r = newRig(t, []plugin{condition("IsBumped", func(i *instance) bool {
				if r.moving() {
					fault(i)
				}
				return false
			})}, "plugin_timeout:=2.0")
			g := r.send(`<ReactiveSequence><Inverter><IsBumped/></Inverter>` + drive + `</ReactiveSequence>`)
			assert.Contains(t, r.fails(g), "IsBumped: "+reason)
			assert.Equal(t, sim.ByCancel, r.callsTo("follow_path")[0].EndedBy)
		})
	}
}

func TestTheRestOfTheGoalDoesWithoutACrashedHost(t *testing.T) {
	r := newRig(t, []plugin{inTurn, condition("Mine", always), condition("Bomb", func(*instance) bool { panic(plugins.Crash{}) })})
	g := r.send(`<Sequence><ForceSuccess><InTurn><Bomb/></InTurn></ForceSuccess>` + drive + `<Mine/></Sequence>`)
	assert.Equal(t, "Mine failed: the plugin host is gone, since Bomb crashed (signal: segmentation fault)", r.fails(g))
	assert.Equal(t, sim.Succeeded, r.callsTo("follow_path")[0].Outcome)
	r.succeeds(r.send(`<Mine/>`))
}

func TestAHangLeftByACancelledGoalDoesNotFailTheNext(t *testing.T) {
	r := newRig(t, []plugin{condition("Mine", always), condition("Hang", func(i *instance) bool { i.Sleep(time.Hour); return true })})
	g := r.send(`<Hang/>`)
	r.Bus.Run(time.Second)
	g.Cancel()
	r.until(g.Done)
	r.succeeds(r.send(`<Mine/>`))
}
