package lifecycle_test

import (
	"bytes"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

// rig is a managed node whose hooks take a second each, and its manager.
type rig struct {
	*testing.T
	bus           *membus.Bus
	node, manager *ros.Node
	machine       *lifecycle.Machine
	log           bytes.Buffer
	ran           []string
	failing       string
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, bus: membus.New()}
	var err error
	r.node, err = ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: "nav"}, Log: slog.New(slog.NewTextHandler(&r.log, nil))})
	require.NoError(t, err)
	r.manager, err = ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: "manager"}})
	require.NoError(t, err)
	hook := func(name string) func(func(error)) {
		return func(done func(error)) {
			r.ran = append(r.ran, name)
			r.node.NewTimer(func() {
				if name == r.failing {
					done(errors.New("no tree"))
				}
				done(nil) // after a failure this is a second call, which must count for nothing
			}).After(time.Second)
		}
	}
	r.machine, err = lifecycle.New(r.node, lifecycle.Hooks{
		Configure: hook("configure"), Activate: hook("activate"), Deactivate: hook("deactivate"), Cleanup: hook("cleanup"),
	})
	require.NoError(t, err)
	return r
}

// send returns a function that waits for the reply.
func send[Q, R any](r *rig, kind msgs.Service[Q, R], name string, request Q) func() *R {
	client, err := ros.NewClient(r.manager, kind, "/nav/"+name)
	require.NoError(r, err)
	r.bus.Run(10 * time.Millisecond)
	var response *R
	_, err = client.Call(&request, func(got *R, err error) {
		require.NoError(r, err)
		response = got
	})
	require.NoError(r, err)
	return func() *R {
		require.True(r, r.bus.RunUntil(time.Minute, func() bool { return response != nil }))
		return response
	}
}

func (r *rig) change(id uint8, label string) func() *msgs.ChangeStateResponse {
	return send(r, msgs.ChangeStateSrv, "change_state", msgs.ChangeStateRequest{Transition: msgs.Transition{ID: id, Label: label}})
}

func (r *rig) state() string {
	return send(r, msgs.GetStateSrv, "get_state", msgs.GetStateRequest{})().CurrentState.Label
}

func TestAManagerDrivesTheNode(t *testing.T) {
	r := newRig(t)
	var entered []string
	_, err := ros.Subscribe(r.manager, msgs.TransitionEventMsg, "/nav/transition_event", ros.DefaultQoS, ros.Prompt, func(event *msgs.TransitionEvent) {
		entered = append(entered, event.GoalState.Label)
	})
	require.NoError(t, err)

	assert.False(t, r.change(msgs.TransitionActivate, "")().Success)
	configured := r.change(msgs.TransitionConfigure, "")
	assert.Equal(t, "configuring", r.state())
	assert.False(t, r.change(msgs.TransitionConfigure, "")().Success)
	assert.True(t, configured().Success)
	assert.Equal(t, "inactive", r.state())

	r.failing = "activate"
	assert.False(t, r.change(msgs.TransitionActivate, "")().Success)
	assert.Contains(t, r.log.String(), "activate failed: no tree")
	r.failing = ""
	assert.True(t, r.change(msgs.TransitionCleanup, "activate")().Success, "the label wins")

	assert.False(t, r.change(msgs.TransitionInactiveShutdown, "")().Success)
	assert.True(t, r.change(msgs.TransitionActiveShutdown, "")().Success)
	assert.Equal(t, "finalized", r.state())
	assert.Equal(t, []string{"configure", "activate", "activate", "deactivate", "cleanup"}, r.ran)
	assert.Equal(t, []string{"configuring", "inactive", "activating", "inactive", "activating", "active", "shuttingdown", "finalized"}, entered)
}

func TestIntrospection(t *testing.T) {
	r := newRig(t)
	edges := func(service string) []msgs.TransitionDescription {
		return send(r, msgs.GetAvailableTransitionsSrv, service, msgs.GetAvailableTransitionsRequest{})().AvailableTransitions
	}
	available := edges("get_available_transitions")
	require.Len(t, available, 2)
	assert.Equal(t, msgs.Transition{ID: 1, Label: "configure"}, available[0].Transition)
	assert.Equal(t, msgs.Transition{ID: 5, Label: "shutdown"}, available[1].Transition)
	states := send(r, msgs.GetAvailableStatesSrv, "get_available_states", msgs.GetAvailableStatesRequest{})().AvailableStates
	graph := edges("get_transition_graph")
	assert.Subset(t, graph, available)
	for _, edge := range graph {
		assert.Subset(t, states, []msgs.State{edge.StartState, edge.GoalState})
	}
}

func TestShutdownAtAnyMomentUndoesWhatWasDone(t *testing.T) {
	for after, want := range map[time.Duration][]string{
		500 * time.Millisecond:  {"configure", "cleanup"},
		1500 * time.Millisecond: {"configure", "activate", "deactivate", "cleanup"},
		5 * time.Second:         {"configure", "activate", "deactivate", "cleanup"},
	} {
		r := newRig(t)
		r.failing = "deactivate"
		r.machine.Start(nil)
		r.bus.Run(after)
		ended := 0
		r.machine.Shutdown(func() { ended++ })
		r.machine.Shutdown(func() { ended++ })
		assert.Zero(t, ended)
		r.bus.Run(time.Minute)
		r.machine.Shutdown(func() { ended++ })
		assert.Equal(t, 3, ended)
		assert.Equal(t, lifecycle.Finalized, r.machine.State())
		assert.Equal(t, want, r.ran)
	}
}

func TestShutdownLeavesTheManagerNothingToWaitFor(t *testing.T) {
	r := newRig(t)
	changes, err := ros.NewClient(r.manager, msgs.ChangeStateSrv, "/nav/change_state")
	require.NoError(t, err)
	configuring := r.change(msgs.TransitionConfigure, "")
	r.bus.Run(500 * time.Millisecond)
	r.machine.Shutdown(nil)
	assert.True(t, configuring().Success, "a request in progress is still answered")
	r.bus.Run(100 * time.Millisecond)
	assert.ErrorIs(t, changes.Ready(), ros.ErrNoServer)
	r.bus.Run(time.Minute)
	r.machine.Close()
}

func TestBond(t *testing.T) {
	const period = 100 * time.Millisecond
	r := newRig(t)
	bond, err := lifecycle.NewBond(r.node)
	require.NoError(t, err)
	publisher, err := ros.NewPublisher(r.manager, msgs.BondStatusMsg, "bond", ros.DefaultQoS)
	require.NoError(t, err)
	var heard []msgs.BondStatus
	_, err = ros.Subscribe(r.manager, msgs.BondStatusMsg, "bond", ros.DefaultQoS, ros.Prompt, func(status *msgs.BondStatus) {
		if status.HeartbeatTimeout != 0 {
			heard = append(heard, *status)
		}
	})
	require.NoError(t, err)
	listen := func(length time.Duration) []msgs.BondStatus {
		heard = nil
		r.bus.Run(length)
		return heard
	}

	bond.Form(0)
	assert.Empty(t, listen(time.Second))
	bond.Form(period)
	beats := listen(time.Minute)
	assert.Len(t, beats, 600, "it beats with no manager in sight")
	first := beats[0]
	assert.Equal(t, "nav", first.ID)
	assert.True(t, first.Active)
	assert.Len(t, first.InstanceID, 36)

	publisher.Publish(&msgs.BondStatus{ID: "nav", InstanceID: "old", Active: true})
	publisher.Publish(&msgs.BondStatus{ID: "planner", InstanceID: "other"})
	assert.Len(t, listen(time.Second), 10)
	bond.Break()
	beats = listen(time.Second)
	assert.False(t, beats[len(beats)-1].Active)
	assert.Empty(t, listen(time.Second))

	bond.Form(period)
	publisher.Publish(&msgs.BondStatus{ID: "nav", InstanceID: "old"})
	beats = listen(time.Second)
	assert.Len(t, beats, 10, "a late goodbye to the last bond does not end this one")
	assert.NotEqual(t, first.InstanceID, beats[0].InstanceID)

	publisher.Publish(&msgs.BondStatus{ID: "nav", InstanceID: "new"})
	beats = listen(2 * period)
	assert.False(t, beats[len(beats)-1].Active)
	bond.Close()
	assert.Empty(t, listen(time.Second))
}
