package sim

import (
	"slices"
	"time"

	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

// server is what the stand-ins for actions and services share: a name and its faults.
type server struct {
	sim  *Sim
	name string
	node *ros.Node
	// open advertises the server. drop, if set, forgets its goals when it is withdrawn.
	open func() (ros.Closer, error)
	drop func()

	isAction, canBeSlow bool
	requestType         *dynamic.Message // of a script

	endpoint  ros.Closer // nil while killed
	delay     time.Duration
	delayed   []*Call
	workTime  time.Duration // that each goal takes, once accepted
	failing   bool
	errorCode uint16 // of the injected failure; 0 means the action's "unknown"
}

func (s *Sim) addServer(v *server) {
	if slices.Contains(s.Servers(), v.name) {
		return // a script has taken its place
	}
	v.sim = s
	s.servers = append(s.servers, v)
	s.endpoints.Add(v, v.revive())
}

func (v *server) revive() error {
	if v.endpoint != nil {
		return nil
	}
	if v.node = v.sim.node; v.sim.config.Host != nil {
		v.node = v.sim.config.Host(v.name)
	}
	endpoint, err := v.open()
	if err == nil {
		v.endpoint = endpoint
	}
	return err
}

// Close makes the server vanish without telling its clients.
func (v *server) Close() {
	if v.endpoint == nil {
		return
	}
	v.endpoint.Close()
	for _, call := range v.delayed {
		v.sim.end(call, Aborted, ByKill)
	}
	v.endpoint, v.delayed = nil, nil
	if v.drop != nil {
		v.drop()
	}
}

// receive records a goal or request, and takes it up after the server's delay.
func (v *server) receive(request any, takeUp func(*Call)) {
	call := v.record(request)
	v.after(v.delay, call, func() { takeUp(call) })
}

// after goes on with a call when the delay has passed, unless the server is killed first.
func (v *server) after(delay time.Duration, call *Call, goOn func()) {
	if delay == 0 {
		goOn()
		return
	}
	v.delayed = append(v.delayed, call)
	v.node.NewTimer(func() {
		if i := slices.Index(v.delayed, call); i >= 0 {
			v.delayed = slices.Delete(v.delayed, i, i+1)
			goOn()
		}
	}).After(delay)
}

// addService serves a service, in the distros that have it. answer fills in the response and
// returns whether it is a yes; a failing server sends the zero response, which is a no.
func addService[Q, R any](s *Sim, name string, kind msgs.Service[Q, R], answer func(*Q, *R) bool) {
	if !kind.Distros.Has(s.distro()) {
		return
	}
	v := &server{name: name}
	v.open = func() (ros.Closer, error) {
		return ros.Serve(v.node, kind, name, func(request *Q, reply func(*R)) {
			v.receive(request, func(call *Call) {
				var response R
				outcome := Aborted
				if !v.failing && answer(request, &response) {
					outcome = Succeeded
				}
				s.end(call, outcome, ByServer)
				reply(&response)
			})
		})
	}
	s.addServer(v)
}

// addClear serves one way of clearing a costmap. Obstacles are real, so none goes away.
func addClear[Q, R any](s *Sim, costmap, how string, kind msgs.Service[Q, R]) {
	addService(s, costmap+"/clear_"+how+"_"+costmap, kind, func(_ *Q, response *R) bool {
		if _, known := s.latestPose(); costmap == "global_costmap" && !known {
			s.planner.costmapBlank = true
		}
		setField(response, "Success", true)
		return true
	})
}
