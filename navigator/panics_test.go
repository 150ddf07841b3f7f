package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/kit"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

// landmine is a user's motion node that panics in the one hook that is armed.
type landmine struct {
	kit.Action[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	step func(hook string)
}

func (l *landmine) Init(*bt.Node) error { l.step("Init"); return nil }

func (l *landmine) Attach(env *kit.Env, n *bt.Node) error {
	l.step("Attach")
	env.Node.NewTimer(func() { l.step("a timer") }).Every(100 * ms)
	must(ros.Subscribe(env.Node, msgs.OdometryMsg, "odom", ros.SensorQoS, ros.Prompt, func(*msgs.Odometry) { l.step("a subscription") }))
	must(kit.Shared(env, "mine", func() (stream, error) { return stream{l.step}, nil }))
	return l.Action.Attach(env, n)
}

func (l *landmine) Request(goal *msgs.SpinGoal) error {
	l.step("Request")
	goal.TargetYaw = 100
	return nil
}

func (l *landmine) Tick(n *bt.Node) bt.Status                   { l.step("Tick"); return l.Action.Tick(n) }
func (l *landmine) Halt(n *bt.Node)                             { l.step("Halt"); l.Action.Halt(n) }
func (l *landmine) Feedback(*msgs.SpinFeedback)                 { l.step("Feedback") }
func (l *landmine) Continue(*msgs.SpinGoal, *msgs.SpinFeedback) { l.step("Continue") }

type stream struct{ step func(hook string) }

func (s stream) Drain() { s.step("Drain") }
func (s stream) Close() { s.step("Close") }

func minedRig(t *testing.T) (r *rig, armed *string) {
	r, armed = newRig(t, section()), new(string)
	step := func(hook string) {
		if hook == *armed {
			*armed = ""
			panic("boom in " + hook)
		}
	}
	registry := btnodes.NewRegistry()
	bt.Register(registry, bt.Spec{ID: "Landmine", Kind: bt.Action}, func() *landmine {
		step("the constructor")
		return &landmine{Action: kit.NewAction(msgs.SpinAction, kit.Traits{Server: "spin", Moves: true}), step: step}
	})
	r.spawn(registry)
	r.activate()
	return r, armed
}

func TestPanicAbortsTheGoalAndStopsTheRobot(t *testing.T) {
	atTheStart := []string{"the constructor", "Init", "Attach", "Request"}
	for i, hook := range append(atTheStart, "Tick", "Halt", "Feedback", "Continue", "Drain", "a timer", "a subscription") {
		t.Run(hook, func(t *testing.T) {
			r, armed := minedRig(t)
			goal := r.send(treeFile(t, `<Timeout msec="1000"><Landmine/></Timeout>`))
			if i >= len(atTheStart) {
				r.until(r.moving)
				r.bus.Run(100 * ms)
			}
			if *armed = hook; hook == "Continue" {
				r.call("/bt_navigator/pause")
				r.call("/bt_navigator/resume")
			}
			assert.Contains(t, r.aborts(goal, 2*time.Second), "panic: boom in "+hook)
			assert.Contains(t, r.log.String(), "panics_test.go", "the log has the stack")
			assert.Empty(t, r.running())
			assert.False(t, r.moving())
			r.succeeds(r.sendNearby(""))
		})
	}
}

func TestPanicWithNoGoalCostsNothing(t *testing.T) {
	r, armed := minedRig(t)
	r.aborts(r.send(treeFile(t, `<Timeout msec="10"><Landmine/></Timeout>`)), time.Second)
	*armed = "a subscription"
	r.bus.Run(time.Second)
	*armed = "Close"
	require.NoError(t, r.trigger(lifecycle.Deactivate))
	require.NoError(t, r.trigger(lifecycle.Cleanup))
	assert.Contains(t, r.log.String(), "boom in a subscription")
	assert.Contains(t, r.log.String(), "boom in Close")
	r.activate()
	r.succeeds(r.sendNearby(""))
}
