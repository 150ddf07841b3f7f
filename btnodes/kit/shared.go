package kit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"btnav/ros"
)

// mostShared bounds the servers and topics in use: opening each takes time on the node's goroutine.
const mostShared = 256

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
	shared, err := e.share(sharedKey{kind: reflect.TypeFor[T](), name: name}, func() (ros.Closer, error) { return open() })
	value, _ := shared.(T)
	return value, err
}

func (e *Env) share(key sharedKey, open func() (ros.Closer, error)) (ros.Closer, error) {
	if entry, ok := e.shared[key]; ok {
		return entry.value, nil
	}
	if len(e.opened) >= mostShared {
		return nil, fmt.Errorf("the trees use more servers and topics than the limit of %d", mostShared)
	}
	value, err := open()
	if err == nil {
		e.shared[key] = &sharedEntry{key: key, value: value}
		e.opened = append(e.opened, e.shared[key])
		e.noteStream(e.shared[key])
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

// closeShared closes all but the first keep, and clients that still owe a server a cancel.
func (e *Env) closeShared(keep int) {
	busy := slices.DeleteFunc(e.opened[keep:], func(entry *sharedEntry) bool {
		if client, ok := entry.value.(interface{ Idle() bool }); ok && !client.Idle() {
			return false
		}
		e.Node.Guard(entry.value.Close)
		delete(e.shared, entry.key)
		return true
	})
	e.opened, e.streams = e.opened[:keep+len(busy)], nil
	for _, entry := range e.opened {
		e.noteStream(entry)
	}
}

func (e *Env) noteStream(entry *sharedEntry) {
	if stream, ok := entry.value.(Stream); ok {
		e.streams = append(e.streams, stream)
	}
}
