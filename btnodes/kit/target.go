package kit

import (
	"cmp"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// target is the action server that a leaf talks to.
type target struct {
	Base
	ServerName    bt.In[string] `port:"server_name" help:"Name of the action"`
	ServerTimeout bt.In[uint32] `port:"server_timeout" help:"Milliseconds allowed for the server to appear and to answer; never under 2 s"`

	typeName string
	distros  msgs.Distros
	node     *bt.Node
	traits   Traits
	name     string
	client   *ros.ActionLink
}

// Interface implements Client.
func (t *target) Interface() (string, msgs.Distros) { return t.typeName, t.distros }

// Traits describes the server, for checks on a tree.
func (t *target) Traits() Traits { return t.traits }

// Attach opens the client at once, so that discovery is done before it is needed.
func (t *target) Attach(env *Env, n *bt.Node) error {
	t.Env, t.node = env, n
	if t.ServerName.Key() != "" {
		return nil
	}
	return t.connect()
}

func (t *target) connect() error {
	name := cmp.Or(t.ServerName.Or(""), t.traits.Server)
	if name == "" {
		return Unset(&t.ServerName)
	}
	if name == t.name {
		return nil
	}
	client, err := t.Env.core.Supervisor.Link(t.typeName, name)
	if err == nil && t.traits.Moves {
		err = t.Env.core.Supervisor.Reclaim(t.typeName, name)
	}
	if err != nil {
		return fmt.Errorf("port %s: %w", t.ServerName.Name(), err)
	}
	t.name, t.client = name, client
	return nil
}

func (t *target) timeout() time.Duration { return t.Env.timeout(t.ServerTimeout.Or(0)) }

func (t *target) attached() bool { return t.node != nil }

// Server is the resolved name of the action, or "" while that waits for a key's value.
func (t *target) Server() string {
	if t.client == nil {
		return ""
	}
	return t.client.Name()
}

// Node is the leaf's place in its tree.
func (t *target) Node() *bt.Node { return t.node }

// Missing says why the server cannot be called, or is nil.
func (t *target) Missing() error {
	if t.client == nil {
		return nil
	}
	return t.client.Ready()
}
