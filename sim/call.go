package sim

import (
	"math"
	"reflect"
	"strconv"
	"time"

	"btnav/internal/yamlfile"
	"btnav/msgs"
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

// Fields is a message under its ROS field names, ready for JSON, with each path shortened
// to its number of poses and its end. Numbers are float64.
type Fields = map[string]any

func (s *Sim) record(server string, request any) *Call {
	call := &Call{Server: server, At: s.node.Steady(), Outcome: Running}
	if s.config.OnCall != nil {
		call.Request, _ = s.describe(reflect.ValueOf(request).Elem()).(Fields)
		call.PathIn = fingerprint(field[msgs.Path](request, "Path"))
		s.config.OnCall(call)
	}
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

func (s *Sim) describe(value reflect.Value) any {
	switch v := value.Addr().Interface().(type) {
	case *msgs.Path:
		short := Fields{"poses": float64(len(v.Poses)), "end": nil}
		if last := len(v.Poses) - 1; last >= 0 {
			end := v.Poses[last].Pose.Position
			short["end"] = []any{number(end.X), number(end.Y)}
		}
		return short
	case *msgs.Goals:
		if s.distro() < msgs.Kilted {
			return s.describe(reflect.ValueOf(&v.Goals).Elem())
		}
	case *msgs.Time, *msgs.Duration:
		return Fields{"sec": float64(value.Int() / 1e9), "nanosec": float64(value.Int() % 1e9)}
	}
	switch {
	case value.Kind() == reflect.Struct:
		fields := make(Fields, value.NumField())
		for i := range value.NumField() {
			fields[value.Type().Field(i).Tag.Get("json")] = s.describe(value.Field(i))
		}
		return fields
	case value.Kind() == reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = s.describe(value.Index(i))
		}
		return items
	case value.CanFloat():
		return number(value.Float())
	case value.CanInt():
		return float64(value.Int())
	case value.CanUint():
		return float64(value.Uint())
	default:
		return value.Interface()
	}
}

// number rounds away the noise of a float32, and spells out what JSON has no number for.
func number(value float64) any {
	rounded := math.Round(value*1e6) / 1e6
	if math.IsNaN(rounded) || math.IsInf(rounded, 0) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return rounded
}
