package sim

import (
	"math"
	"reflect"
	"time"

	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// Outcome is how a call ended. A service that answers no counts as Aborted.
type Outcome string

// The outcomes.
const (
	Running   Outcome = "running"
	Succeeded Outcome = "succeeded"
	Aborted   Outcome = "aborted"
	Canceled  Outcome = "canceled"
	Rejected  Outcome = "rejected"
)

// Ending is what brought a call to its end.
type Ending string

// The endings.
const (
	ByServer     Ending = "server"
	ByCancel     Ending = "cancel"
	ByPreemption Ending = "preemption"
	ByKill       Ending = "kill"
)

// Check refuses a word that is no outcome.
func (o Outcome) Check() error {
	return yamlfile.OneOf("outcome", o, Succeeded, Aborted, Canceled, Rejected, Running)
}

// Check refuses a word that is no ending.
func (e Ending) Check() error {
	return yamlfile.OneOf("ending", e, ByServer, ByCancel, ByPreemption, ByKill)
}

// Call is a goal or a request, as a server received it. Times are by the node's Steady clock.
type Call struct {
	Server      string
	Request     Fields
	GoalID      msgs.UUID // set once a goal is accepted
	At, EndedAt time.Duration
	Outcome     Outcome
	EndedBy     Ending
	// ErrorCode and Error are the server's reason, even where the distro has no room to send it.
	ErrorCode uint16
	Error     string
	// Drove is set once the goal is in control of the robot, which it took at DroveAt.
	Drove   bool
	DroveAt time.Duration
	// PathIn and PathOut identify the path in the request and in the result; 0 is none.
	PathIn, PathOut uint64
}

func (v *server) record(request any) *Call {
	s := v.sim
	call := &Call{Server: v.name, At: s.node.Steady(), Outcome: Running}
	if s.config.OnCall == nil {
		return call
	}
	if value, scripted := request.(*dynamic.Value); scripted {
		call.Request = FieldsOf(v.requestType, value)
	} else {
		call.Request, _ = s.describer.describe(reflect.ValueOf(request).Elem()).(Fields)
		call.PathIn = fingerprint(field[msgs.Path](request, "Path"))
	}
	s.config.OnCall(call)
	return call
}

func (s *Sim) end(call *Call, outcome Outcome, by Ending) {
	call.EndedAt, call.Outcome, call.EndedBy = s.node.Steady(), outcome, by
}

// field finds a field that many of Nav2's messages have in common; it is nil in the others.
func field[T any](message any, name string) *T {
	found := reflect.ValueOf(message).Elem().FieldByName(name)
	if !found.IsValid() {
		return nil
	}
	pointer, _ := found.Addr().Interface().(*T)
	return pointer
}

func setField[T any](message any, name string, value T) {
	if target := field[T](message, name); target != nil {
		*target = value
	}
}

// fingerprint covers the stamp too, so that two plans along the same cells differ.
func fingerprint(path *msgs.Path) uint64 {
	if path == nil {
		return 0
	}
	const prime = 1099511628211
	hash := uint64(path.Header.Stamp)
	for i := range path.Poses {
		p := &path.Poses[i].Pose.Position
		hash = ((hash*prime^math.Float64bits(p.X))*prime ^ math.Float64bits(p.Y)) * prime
	}
	return hash<<1 | 1
}
