// Package lifecycle makes a node a managed one: the state machine, its services, and the bond
// with Nav2's lifecycle manager.
package lifecycle

import (
	"fmt"

	"btnav/msgs"
	"btnav/ros"
)

// Hooks do the work of the transitions. Each calls done once, now or later, on the node's
// goroutine. A nil hook succeeds.
type Hooks struct {
	Configure, Activate, Deactivate, Cleanup func(done func(error))
}

// Machine is a node's lifecycle. It starts unconfigured.
type Machine struct {
	node      *ros.Node
	hooks     Hooks
	state     State
	endpoints ros.Group
	changes   *ros.Server
	events    *ros.Publisher[msgs.TransitionEvent]
	// awaitingEnd are the callers of Shutdown. While there are any, no other transition starts.
	awaitingEnd []func()
}

// New opens the lifecycle services.
func New(node *ros.Node, hooks Hooks) (*Machine, error) {
	m := &Machine{node: node, hooks: hooks, state: Unconfigured}
	if err := m.serve(); err != nil {
		return nil, err
	}
	return m, nil
}

// Close withdraws the services.
func (m *Machine) Close() { m.endpoints.Close() }

// State is the present state.
func (m *Machine) State() State { return m.state }

// Trigger starts a transition, or refuses it. done, which may be nil, hears the outcome, and the
// log hears of a failure. A transition that fails returns to the state it came from.
func (m *Machine) Trigger(transition Transition, done func(error)) {
	if done == nil {
		done = func(error) {}
	}
	err := fmt.Errorf("cannot %.32s while %s", transition, m.state)
	if len(m.awaitingEnd) > 0 && transition != Shutdown {
		err = fmt.Errorf("cannot %.32s while shutting down", transition)
	} else if r, ok := m.route(transition); ok {
		m.follow(r, done)
		return
	}
	m.node.Log.Warn(err.Error())
	done(err)
}

// Start configures and then activates.
func (m *Machine) Start(done func(error)) {
	m.Trigger(Configure, func(err error) {
		if err == nil {
			m.Trigger(Activate, done)
		} else if done != nil {
			done(err)
		}
	})
}

// Shutdown finalizes the node from any state, after the transition in progress if there is one.
// It is for the end of the process, so it withdraws change_state first: the broken bond makes Nav2's
// manager call that, and wait for ever if the process has gone meanwhile.
func (m *Machine) Shutdown(done func()) {
	m.awaitingEnd = append(m.awaitingEnd, done)
	m.approachEnd()
}

func (m *Machine) approachEnd() {
	if len(m.awaitingEnd) == 0 {
		return
	}
	if r, ok := m.route(Shutdown); ok {
		m.changes.Close()
		m.follow(r, func(error) {})
	} else if m.state == Finalized {
		waiting := m.awaitingEnd
		m.awaitingEnd = nil
		for _, done := range waiting {
			if done != nil {
				done()
			}
		}
	}
}

func (m *Machine) route(transition Transition) (route, bool) {
	for _, r := range routes {
		if r.transition == transition && r.from == m.state {
			return r, true
		}
	}
	return route{}, false
}

func (m *Machine) follow(r route, done func(error)) {
	m.cross(r.opening())
	finish := func(err error) {
		m.cross(r.closing(err == nil))
		done(err)
		m.approachEnd()
	}
	if r.transition == Shutdown {
		m.unwind(r.from, finish)
	} else {
		m.run(r.transition, finish)
	}
}

// unwind undoes what led to a state. It goes on past a failure: there is no way back.
func (m *Machine) unwind(from State, done func(error)) {
	switch from {
	case Active:
		m.run(Deactivate, func(error) { m.unwind(Inactive, done) })
	case Inactive:
		m.run(Cleanup, func(error) { done(nil) })
	default:
		done(nil)
	}
}

func (m *Machine) run(transition Transition, done func(error)) {
	hook := map[Transition]func(func(error)){
		Configure: m.hooks.Configure, Activate: m.hooks.Activate, Deactivate: m.hooks.Deactivate, Cleanup: m.hooks.Cleanup,
	}[transition]
	if hook == nil {
		done(nil)
		return
	}
	finished := false
	hook(func(err error) {
		if finished {
			return
		}
		finished = true
		if err != nil {
			m.node.Log.Error(fmt.Sprintf("%s failed: %v", transition, err))
		}
		done(err)
	})
}

func (m *Machine) cross(edge msgs.TransitionDescription) {
	m.state = State(edge.GoalState.ID)
	m.events.Publish(&msgs.TransitionEvent{Transition: edge.Transition, StartState: edge.StartState, GoalState: edge.GoalState})
}
