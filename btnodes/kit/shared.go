package kit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"btnav/ros"
)

type sharedKey struct {
	kind reflect.Type
	name string
}

type sharedEntry struct {
	key   sharedKey
	value ros.Closer
}

// Shared returns the T opened under this name, opening it on first use. All nodes of all trees
// share it until the navigator is cleaned up, so reloading a tree opens nothing new.
func Shared[T ros.Closer](e *Env, name string, open func() (T, error)) (T, error) {
	key := sharedKey{kind: reflect.TypeFor[T](), name: name}
	if entry, ok := e.shared[key]; ok {
		return entry.value.(T), nil
	}
	value, err := open()
	if err == nil {
		e.shared[key] = &sharedEntry{key: key, value: value}
		e.opened = append(e.opened, e.shared[key])
		if stream, ok := e.shared[key].value.(Stream); ok {
			e.streams = append(e.streams, stream)
		}
	}
	return value, err
}

// Stream is a Shared value that Env.Observe drains.
type Stream interface{ Drain() }

// Server is a server that some node calls.
type Server interface {
	Name() string
	// Ready is nil when it can be called.
	Ready() error
}

// Servers lists the servers of every tree loaded so far.
func (e *Env) Servers() []Server {
	var servers []Server
	for _, entry := range e.opened {
		if server, ok := entry.value.(Server); ok {
			servers = append(servers, server)
		}
	}
	return servers
}

// MissingServers says which servers cannot be called and what to do about it, or is "".
func (e *Env) MissingServers() string {
	var absent, unusable []string
	for _, server := range e.Servers() {
		if err := server.Ready(); errors.Is(err, ros.ErrNoServer) {
			absent = append(absent, server.Name())
		} else if err != nil {
			unusable = append(unusable, fmt.Sprintf("%s: %v", server.Name(), err))
		}
	}
	if len(absent) > 0 {
		unusable = append(unusable, fmt.Sprintf("Nobody serves %s yet. A node that needs one will fail until it is started; "+
			"if it is running, compare its namespace, ROS_DOMAIN_ID and middleware with ours", strings.Join(absent, ", ")))
	}
	return strings.Join(unusable, "; ")
}

func (e *Env) closeShared() {
	e.streams = nil
	e.opened = slices.DeleteFunc(e.opened, func(entry *sharedEntry) bool {
		if client, ok := entry.value.(interface{ Idle() bool }); ok && !client.Idle() {
			return false
		}
		e.Node.Guard(entry.value.Close)
		delete(e.shared, entry.key)
		return true
	})
}
