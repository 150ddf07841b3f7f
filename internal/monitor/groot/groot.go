// Package groot serves the navigator's trees to Groot2, in BehaviorTree.CPP's ZeroMQ protocol.
package groot

import (
	"errors"
	"fmt"
	"math"
	"net/netip"

	"btnav/navigator"
	"btnav/ros/params"
)

// hooksParameter turns breakpoints and forced results on. The protocol has no authentication.
const hooksParameter = "groot_allow_hooks"

// monitor has one publisher for each action that is monitored.
type monitor struct {
	nav        *navigator.Navigator
	address    *params.Param[string]
	allowHooks *params.Param[bool]
	actions    []*action
}

type action struct {
	name      string
	enabled   *params.Param[bool]
	port      *params.Param[int64]
	publisher *publisher // nil while it is not monitored
}

// Attach reads the parameters whenever the navigator is configured. Unless one turns monitoring
// on, nothing listens and no tree is observed.
func Attach(nav *navigator.Navigator) { nav.Observe(newMonitor(nav).observe) }

// Declare only declares the parameters, for a navigator that must open no port.
func Declare(nav *navigator.Navigator) { newMonitor(nav) }

func newMonitor(nav *navigator.Navigator) *monitor {
	store := nav.Env().Params
	m := &monitor{
		nav:        nav,
		address:    params.Declare(store, "groot_address", "127.0.0.1", "The IP address that Groot2 connects to; 0.0.0.0 is every interface"),
		allowHooks: params.Declare(store, hooksParameter, false, "Whether anyone who connects may set breakpoints and force results"),
	}
	for i, name := range []string{"navigate_to_pose", "navigate_through_poses"} {
		m.actions = append(m.actions, &action{
			name:    name,
			enabled: params.Declare(store, name+".enable_groot_monitoring", false, "Whether to serve this action's tree to Groot2"),
			port:    params.Declare(store, name+".groot_server_port", int64(1667+2*i), "The TCP port for Groot2; the next one is used too"),
		})
	}
	return m
}

func (m *monitor) observe(event navigator.Event) {
	if event.Kind == navigator.Ticked {
		return
	}
	for _, a := range m.actions {
		switch p := a.publisher; {
		case event.Kind == navigator.Configured && a.enabled.Get():
			m.open(a)
		case p == nil:
		case event.Kind == navigator.CleanedUp:
			p.close()
			a.publisher = nil
		case event.Kind == navigator.TreeLoaded && event.Action == a.name:
			p.watch(event.Tree)
		case event.Kind == navigator.GoalStarted && event.Goal.Action == a.name:
			p.show(event.Tree)
		}
	}
}

// open never fails the transition: a robot must not be kept from navigating by its monitor.
func (m *monitor) open(a *action) {
	log := m.nav.Env().Node.Log
	at, err := endpoint(m.address.Get(), a.port.Get())
	if err == nil {
		a.publisher, err = newPublisher(m.nav, at, m.allowHooks.Get())
	}
	switch {
	case err != nil:
		log.Error(fmt.Sprintf("Groot2 cannot monitor %s: %v. Check groot_address and %[1]s.groot_server_port", a.name, err))
	case m.allowHooks.Get():
		log.Warn(fmt.Sprintf("Groot2 can monitor %s at %s, and anyone who can connect there can stop and steer the tree", a.name, at))
	case at.Addr().IsLoopback():
		log.Info(fmt.Sprintf("Groot2 can monitor %s at %s, from this machine only; groot_address changes that", a.name, at))
	default:
		log.Info(fmt.Sprintf("Groot2 can monitor %s at %s", a.name, at))
	}
}

func endpoint(address string, port int64) (netip.AddrPort, error) {
	ip, err := netip.ParseAddr(address)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("%.80q is not an IP address", address)
	}
	if port < 1 || port >= math.MaxUint16 {
		return netip.AddrPort{}, errors.New("the port is not between 1 and 65534")
	}
	return netip.AddrPortFrom(ip, uint16(port)), nil
}
