// Package endpoints keeps the clients, publishers and subscriptions that the nodes of all trees share.
package endpoints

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

// Pool belongs to the ROS node's goroutine.
type Pool struct {
	node    *ros.Node
	shared  map[sharedKey]*sharedEntry
	opened  []*sharedEntry
	streams []Stream
}

// NewPool returns an empty pool.
func NewPool(node *ros.Node) *Pool { return &Pool{node: node, shared: map[sharedKey]*sharedEntry{}} }

// Len counts what is open.
func (p *Pool) Len() int { return len(p.opened) }

// Drain takes in every Stream.
func (p *Pool) Drain() {
	for _, stream := range p.streams {
		p.node.Guard(stream.Drain)
	}
}

// Share returns the T opened under this name, opening it on first use. All nodes of all trees
// share it until the navigator is cleaned up, so reloading a tree opens nothing new.
func Share[T ros.Closer](p *Pool, name string, open func() (T, error)) (T, error) {
	shared, err := p.share(sharedKey{kind: reflect.TypeFor[T](), name: name}, func() (ros.Closer, error) { return open() })
	value, _ := shared.(T)
	return value, err
}

func (p *Pool) share(key sharedKey, open func() (ros.Closer, error)) (ros.Closer, error) {
	if entry, ok := p.shared[key]; ok {
		return entry.value, nil
	}
	if len(p.opened) >= mostShared {
		return nil, fmt.Errorf("the trees use more servers and topics than the limit of %d", mostShared)
	}
	value, err := open()
	if err == nil {
		p.shared[key] = &sharedEntry{key: key, value: value}
		p.opened = append(p.opened, p.shared[key])
		p.noteStream(p.shared[key])
	}
	return value, err
}

// Stream is a shared value that is drained before each tick.
type Stream interface{ Drain() }

// Server is a server that some node calls.
type Server interface {
	Name() string
	// Ready is nil when it can be called.
	Ready() error
}

// Servers lists the servers of every tree loaded so far.
func (p *Pool) Servers() []Server {
	var servers []Server
	for _, entry := range p.opened {
		if server, ok := entry.value.(Server); ok {
			servers = append(servers, server)
		}
	}
	return servers
}

// MissingServers says which needed servers cannot be called and what to do about it, or is "".
func (p *Pool) MissingServers(needed func(name string) bool) string {
	var absent, unusable []string
	for _, server := range p.Servers() {
		if err := server.Ready(); !needed(server.Name()) {
			continue
		} else if errors.Is(err, ros.ErrNoServer) {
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

// CloseAfter closes all but the first keep, and clients that still owe a server a cancel.
func (p *Pool) CloseAfter(keep int) {
	busy := slices.DeleteFunc(p.opened[keep:], func(entry *sharedEntry) bool {
		if client, ok := entry.value.(interface{ Idle() bool }); ok && !client.Idle() {
			return false
		}
		p.node.Guard(entry.value.Close)
		delete(p.shared, entry.key)
		return true
	})
	p.opened, p.streams = p.opened[:keep+len(busy)], nil
	for _, entry := range p.opened {
		p.noteStream(entry)
	}
}

func (p *Pool) noteStream(entry *sharedEntry) {
	if stream, ok := entry.value.(Stream); ok {
		p.streams = append(p.streams, stream)
	}
}
