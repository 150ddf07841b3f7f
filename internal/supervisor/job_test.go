package supervisor

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/endpoints"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

type (
	servedSpin = ros.ServerGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	sentSpin   struct {
		*ros.ClientGoal[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
	}
)

func (g sentSpin) Tracked() *ros.TrackedGoal  { return &g.TrackedGoal }
func (g sentSpin) Diagnose() (uint16, string) { return g.Result.ErrorCode, "" }

// rig has a server that ends no goal by itself, not even a cancelled one.
type rig struct {
	*testing.T
	*Supervisor
	bus    *membus.Bus
	link   *ros.ActionLink
	served []*servedSpin
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, bus: membus.New()}
	join := func(name string) *ros.Node {
		node, err := ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: msgs.Jazzy}})
		require.NoError(t, err)
		return node
	}
	node := join("navigator")
	r.Supervisor = New(node, endpoints.NewPool(node), func() {})
	_, err := ros.NewActionServer(join("server"), msgs.SpinAction, "spin", ros.ActionHandler[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]{
		Start: func(goal *servedSpin) { r.served = append(r.served, goal) },
	})
	require.NoError(t, err)
	r.link, err = r.Link(msgs.SpinAction.Name, "spin")
	require.NoError(t, err)
	return r
}

type owner struct {
	Job
	gone, abandoned bool
	interruptions   int
}

func (o *owner) SendGoal(options ros.GoalOptions) Goal {
	client := ros.ActionClient[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]{ActionLink: o.Link, Kind: &msgs.SpinAction}
	return sentSpin{client.Send(&msgs.SpinGoal{}, options)}
}
func (o *owner) Interrupted(Goal) { o.interruptions++ }
func (o *owner) Waiting() bool    { return !o.gone }
func (o *owner) Abandoned()       { o.abandoned = true }

func (r *rig) start(terms Terms) *owner {
	o := &owner{}
	terms.Link, terms.Timeout = r.link, 2*time.Second
	r.Start(&o.Job, o, terms, r.bus.Elapsed())
	return o
}

// pass sends what is queued, and lets time go by.
func (r *rig) pass(length time.Duration) {
	r.Flush()
	r.bus.Run(length)
	r.link.DrainFeedback()
	r.Observe(r.bus.Elapsed())
}

func (r *rig) step() { r.pass(10 * time.Millisecond) }

func (r *rig) finish(goal int, status ros.GoalStatus, code uint16) {
	r.served[goal].Finish(status, msgs.SpinResult{ErrorCode: code})
	r.step()
}

func (r *rig) poll(o *owner) Result { return o.Poll(r.bus.Elapsed()) }

func (r *rig) updated() *owner {
	o := r.start(Terms{Moves: true})
	r.step()
	require.True(r, o.TakesUpdate())
	o.Update()
	r.step()
	require.Len(r, r.served, 2)
	return o
}

func TestJobGoesFromQueuedToActiveToIdle(t *testing.T) {
	r := newRig(t)
	o := r.start(Terms{})
	assert.Equal(t, Queued, o.State())
	r.Flush()
	assert.Equal(t, Active, o.State())
	assert.False(t, o.TakesUpdate(), "not before the acceptance")
	r.step()
	assert.False(t, r.poll(o).Done())
	r.finish(0, ros.GoalSucceeded, 0)
	assert.Equal(t, ros.GoalSucceeded, r.poll(o).Status)
	assert.Equal(t, Idle, o.State())
}

func TestPreemptionIsNoResult(t *testing.T) {
	r := newRig(t)
	o := r.updated()
	r.finish(0, ros.GoalAborted, 0)
	assert.False(t, r.poll(o).Done())
	assert.Equal(t, Active, o.State())
}

func TestAbortWithACodeOvertakesTheUpdate(t *testing.T) {
	r := newRig(t)
	o := r.updated()
	r.finish(0, ros.GoalAborted, msgs.SpinCollisionAhead)
	assert.Equal(t, Overtaken, o.State())
	code, _ := r.poll(o).Goal.Diagnose()
	assert.Equal(t, msgs.SpinCollisionAhead, code)
	assert.Equal(t, ros.GoalCanceling, r.served[1].Status())
}

func TestUpdatesAreHeldAfterAGoalEndedByItself(t *testing.T) {
	r := newRig(t)
	o := r.updated()
	r.finish(0, ros.GoalSucceeded, 0)
	r.poll(o)
	assert.Equal(t, Holding, o.State())
	assert.False(t, o.TakesUpdate())
	r.served[1].Feedback(&msgs.SpinFeedback{})
	r.step()
	r.poll(o)
	assert.True(t, o.TakesUpdate())
}

func TestSupersededGoalsAreCancelled(t *testing.T) {
	r := newRig(t)
	o := r.updated()
	for range mostSuperseded {
		o.Update()
		r.step()
	}
	assert.Equal(t, ros.GoalCanceling, r.served[0].Status(), "one too many was open")
	assert.Equal(t, ros.GoalExecuting, r.served[1].Status())
	o.End()
	r.step()
	for _, goal := range r.served {
		assert.Equal(t, ros.GoalCanceling, goal.Status())
	}
}

func TestCancelledJobCanBeTakenBack(t *testing.T) {
	r := newRig(t)
	o := r.start(Terms{})
	r.step()
	r.SetCancelled("/spin", true)
	r.step()
	assert.Equal(t, Cancelled, o.State())
	assert.Equal(t, ros.GoalCanceling, r.served[0].Status())
	r.SetCancelled("/spin", false)
	r.step()
	assert.Len(t, r.served, 2)
	r.SetCancelled("/spin", true)
	assert.Equal(t, Result{Status: ros.GoalCanceled}, r.poll(o))
}

func TestMotionWaitsForTheLastToEnd(t *testing.T) {
	r := newRig(t)
	first := r.start(Terms{Moves: true})
	r.step()
	first.End()
	second := r.start(Terms{Moves: true})
	r.pass(time.Second)
	assert.False(t, r.poll(second).Done())
	r.pass(time.Second)
	assert.ErrorContains(t, r.poll(second).Err, "a goal of /spin was still running")
	r.start(Terms{Moves: true})
	r.finish(0, ros.GoalCanceled, 0)
	r.step()
	assert.Len(t, r.served, 2)
}

func TestPausedJobGoesOutAgainOnceItsGoalHasEnded(t *testing.T) {
	r := newRig(t)
	o := r.start(Terms{Moves: true})
	r.step()
	r.Pause()
	r.pass(time.Minute)
	r.Resume()
	assert.False(t, r.poll(o).Done())
	assert.Equal(t, 1, o.interruptions)
	r.finish(0, ros.GoalCanceled, 0)
	r.step()
	assert.Len(t, r.served, 2)
}

func TestGoalAbortedDuringACancelIsSentOnceMore(t *testing.T) {
	r := newRig(t)
	first := r.start(Terms{Repeatable: true})
	r.step()
	first.End()
	o := r.start(Terms{Repeatable: true})
	r.step()
	r.finish(1, ros.GoalAborted, 0)
	assert.False(t, r.poll(o).Done())
	r.step()
	r.finish(2, ros.GoalAborted, 0)
	assert.Equal(t, ros.GoalAborted, r.poll(o).Status)
}

func TestJobThatNobodyWaitsForIsCancelled(t *testing.T) {
	r := newRig(t)
	o := r.start(Terms{Moves: true})
	r.step()
	o.gone = true
	r.step()
	assert.True(t, o.abandoned)
	assert.Equal(t, ros.GoalCanceling, r.served[0].Status())
}

func TestSilentServerFailsTheJob(t *testing.T) {
	r := newRig(t)
	o := r.start(Terms{ResultTimeout: time.Minute, Streams: true})
	r.pass(30 * time.Second)
	assert.False(t, r.poll(o).Done())
	r.served[0].Feedback(&msgs.SpinFeedback{})
	r.step()
	r.poll(o)
	r.pass(11 * time.Second)
	assert.ErrorContains(t, r.poll(o).Err, "neither feedback nor a result for 10s")
}
