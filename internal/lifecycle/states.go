package lifecycle

import "btnav/msgs"

// State is where a node is in its life.
type State uint8

// The four states in which a node rests, and those it passes through.
const (
	Unconfigured = State(msgs.PrimaryStateUnconfigured)
	Inactive     = State(msgs.PrimaryStateInactive)
	Active       = State(msgs.PrimaryStateActive)
	Finalized    = State(msgs.PrimaryStateFinalized)
	Configuring  = State(msgs.TransitionStateConfiguring)
	CleaningUp   = State(msgs.TransitionStateCleaningup)
	ShuttingDown = State(msgs.TransitionStateShuttingdown)
	Activating   = State(msgs.TransitionStateActivating)
	Deactivating = State(msgs.TransitionStateDeactivating)
)

var stateLabels = map[State]string{
	Unconfigured: "unconfigured", Inactive: "inactive", Active: "active", Finalized: "finalized",
	Configuring: "configuring", CleaningUp: "cleaningup", ShuttingDown: "shuttingdown",
	Activating: "activating", Deactivating: "deactivating",
}

// String is the state's label in ROS.
func (s State) String() string {
	if label, ok := stateLabels[s]; ok {
		return label
	}
	return "unknown"
}

func (s State) message() msgs.State { return msgs.State{ID: uint8(s), Label: s.String()} }

// Transition is a change of state that can be asked for; its value is its label in ROS.
type Transition string

// The transitions.
const (
	Configure  Transition = "configure"
	Cleanup    Transition = "cleanup"
	Activate   Transition = "activate"
	Deactivate Transition = "deactivate"
	Shutdown   Transition = "shutdown"
)

// route is a transition out of one resting state.
type route struct {
	transition    Transition
	id            uint8
	from, via, to State
	successID     uint8 // of the step from via to its goal; the next number is that of failure
}

var routes = []route{
	{Configure, msgs.TransitionConfigure, Unconfigured, Configuring, Inactive, 10},
	{Cleanup, msgs.TransitionCleanup, Inactive, CleaningUp, Unconfigured, 20},
	{Activate, msgs.TransitionActivate, Inactive, Activating, Active, 30},
	{Deactivate, msgs.TransitionDeactivate, Active, Deactivating, Inactive, 40},
	{Shutdown, msgs.TransitionUnconfiguredShutdown, Unconfigured, ShuttingDown, Finalized, 50},
	{Shutdown, msgs.TransitionInactiveShutdown, Inactive, ShuttingDown, Finalized, 50},
	{Shutdown, msgs.TransitionActiveShutdown, Active, ShuttingDown, Finalized, 50},
}

func (r route) opening() msgs.TransitionDescription {
	return edge(r.id, string(r.transition), r.from, r.via)
}

func (r route) closing(succeeded bool) msgs.TransitionDescription {
	if succeeded {
		return edge(r.successID, "transition_success", r.via, r.to)
	}
	return edge(r.successID+1, "transition_failure", r.via, r.from)
}

func edge(id uint8, label string, from, to State) msgs.TransitionDescription {
	return msgs.TransitionDescription{Transition: msgs.Transition{ID: id, Label: label}, StartState: from.message(), GoalState: to.message()}
}
