// Package dynamic handles ROS messages whose type is known only at run time.
//
// A Resolver finds a type by name, a Message makes Values of it, and a Field, compiled once from a path
// such as "poses[0].header.frame_id", reads and writes one place in them. The bounds of strings and
// sequences are checked when they are set from text, not when they are encoded or decoded.
package dynamic

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"btnav/msgs"
)

// Resolver finds types in a ROS install and then among the built-in ones. It is safe for concurrent use.
type Resolver struct {
	distro   msgs.Distro
	prefixes []string

	mu      sync.Mutex
	layouts map[string]*layout
}

// NewResolver returns a resolver that searches the given install prefixes in order.
func NewResolver(distro msgs.Distro, prefixes ...string) *Resolver {
	return &Resolver{distro: distro, prefixes: prefixes, layouts: map[string]*layout{}}
}

// FromEnvironment returns a resolver for the sourced install, which AMENT_PREFIX_PATH names.
func FromEnvironment(distro msgs.Distro) *Resolver {
	return NewResolver(distro, filepath.SplitList(os.Getenv("AMENT_PREFIX_PATH"))...)
}

// Message is a resolved message type, or one part of a service or an action.
type Message struct {
	Type   msgs.Type[Value]
	layout *layout
	distro msgs.Distro
}

// New returns a value that holds the type's defaults.
func (m *Message) New() Value { return m.layout.initial.Clone() }

// Service is a resolved service type.
type Service struct {
	Type              msgs.Service[Value, Value]
	Request, Response *Message
}

// Action is a resolved action type.
type Action struct {
	Type                   msgs.Action[Value, Value, Value]
	Goal, Result, Feedback *Message
}

// Message resolves a name such as "std_msgs/msg/Bool" or "std_msgs/Bool".
func (r *Resolver) Message(name string) (*Message, error) {
	_, parts, err := r.resolve(name, "msg")
	if err != nil {
		return nil, err
	}
	return parts[0], nil
}

// Service resolves a name such as "std_srvs/srv/Trigger" or "std_srvs/Trigger".
func (r *Resolver) Service(name string) (*Service, error) {
	name, parts, err := r.resolve(name, "srv")
	if err != nil {
		return nil, err
	}
	return &Service{
		Type:    msgs.Service[Value, Value]{Name: name, Distros: msgs.AllDistros, Request: parts[0].Type, Response: parts[1].Type},
		Request: parts[0], Response: parts[1],
	}, nil
}

// Action resolves a name such as "nav2_msgs/action/Spin" or "nav2_msgs/Spin".
func (r *Resolver) Action(name string) (*Action, error) {
	name, parts, err := r.resolve(name, "action")
	if err != nil {
		return nil, err
	}
	return &Action{
		Type: msgs.Action[Value, Value, Value]{
			Name: name, Distros: msgs.AllDistros, Goal: parts[0].Type, Result: parts[1].Type, Feedback: parts[2].Type},
		Goal: parts[0], Result: parts[1], Feedback: parts[2],
	}, nil
}

// resolve returns an interface's full name and its parts.
func (r *Resolver) resolve(text, category string) (string, []*Message, error) {
	name, err := parseTypeName(text, category)
	if err != nil {
		return "", nil, err
	}
	if name.category != category {
		return "", nil, fmt.Errorf("%s is %s, but %s is needed here", name, nouns[name.category], nouns[category])
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	in, err := r.find(name)
	if err != nil {
		return "", nil, err
	}
	var parts []*Message
	for _, part := range in.Parts {
		l, err := r.compile(part, in.File, nil)
		if err != nil {
			return "", nil, err
		}
		parts = append(parts, &Message{layout: l, distro: r.distro, Type: msgs.Type[Value]{
			Name:    l.name,
			Distros: msgs.AllDistros,
			Encode:  func(e *msgs.Encoder, v *Value) { l.encode(e, l.readable(v)) },
			Decode:  func(d *msgs.Decoder, v *Value) { l.decode(d, l.writable(v)) },
		}})
	}
	return in.Name, parts, nil
}
