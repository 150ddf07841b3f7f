package lifecycle

import (
	"fmt"
	"maps"
	"slices"

	"btnav/msgs"
	"btnav/ros"
)

func (m *Machine) serve() error {
	node, group := m.node, &m.endpoints
	ros.Into(group, &m.events)(ros.NewPublisher(node, msgs.TransitionEventMsg, "~/transition_event", ros.DefaultQoS))
	ros.Into(group, &m.changes)(ros.Serve(node, msgs.ChangeStateSrv, "~/change_state", m.changeState))
	group.Add(ros.Serve(node, msgs.GetStateSrv, "~/get_state", m.getState))
	group.Add(ros.Serve(node, msgs.GetAvailableStatesSrv, "~/get_available_states", getStates))
	group.Add(ros.Serve(node, msgs.GetAvailableTransitionsSrv, "~/get_available_transitions", m.getTransitions))
	group.Add(ros.Serve(node, msgs.GetAvailableTransitionsSrv, "~/get_transition_graph", getGraph))
	return group.Check()
}

func (m *Machine) changeState(request *msgs.ChangeStateRequest, reply func(*msgs.ChangeStateResponse)) {
	m.Trigger(m.requested(request.Transition), func(err error) { reply(&msgs.ChangeStateResponse{Success: err == nil}) })
}

// requested reads a request as rclcpp does: a label wins over the id, and each state has its
// own id for shutdown.
func (m *Machine) requested(request msgs.Transition) Transition {
	if request.Label != "" {
		return Transition(request.Label)
	}
	for _, r := range routes {
		if r.id == request.ID && (r.transition != Shutdown || r.from == m.state) {
			return r.transition
		}
	}
	return Transition(fmt.Sprint("make transition ", request.ID))
}

func (m *Machine) getState(_ *msgs.GetStateRequest, reply func(*msgs.GetStateResponse)) {
	reply(&msgs.GetStateResponse{CurrentState: m.state.message()})
}

func getStates(_ *msgs.GetAvailableStatesRequest, reply func(*msgs.GetAvailableStatesResponse)) {
	var response msgs.GetAvailableStatesResponse
	for _, state := range slices.Sorted(maps.Keys(stateLabels)) {
		response.AvailableStates = append(response.AvailableStates, state.message())
	}
	reply(&response)
}

func (m *Machine) getTransitions(_ *msgs.GetAvailableTransitionsRequest, reply func(*msgs.GetAvailableTransitionsResponse)) {
	var edges []msgs.TransitionDescription
	for _, r := range routes {
		if r.from == m.state {
			edges = append(edges, r.opening())
		}
	}
	reply(&msgs.GetAvailableTransitionsResponse{AvailableTransitions: edges})
}

func getGraph(_ *msgs.GetAvailableTransitionsRequest, reply func(*msgs.GetAvailableTransitionsResponse)) {
	var edges []msgs.TransitionDescription
	for _, r := range routes {
		edges = append(edges, r.opening())
		if success := r.closing(true); !slices.Contains(edges, success) {
			edges = append(edges, success)
		}
		if r.transition != Shutdown {
			edges = append(edges, r.closing(false))
		}
	}
	reply(&msgs.GetAvailableTransitionsResponse{AvailableTransitions: edges})
}
