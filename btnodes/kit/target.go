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
type target[G, R, F any] struct {
	Base
	ServerName    bt.In[string] `port:"server_name" help:"Name of the action"`
	ServerTimeout bt.In[uint32] `port:"server_timeout" help:"Milliseconds allowed for the server to appear and to answer; never under 2 s"`

	kind   msgs.Action[G, R, F]
	traits Traits
	name   string
	client *ros.ActionClient[G, R, F]
}

// Interface implements Client.
func (t *target[G, R, F]) Interface() (string, msgs.Distros) { return t.kind.Name, t.kind.Distros }

// Traits describes the server, for checks on a tree.
func (t *target[G, R, F]) Traits() Traits { return t.traits }

// Attach opens the client at once, so that discovery is done before it is needed.
func (t *target[G, R, F]) Attach(env *Env, _ *bt.Node) error {
	t.Env = env
	if t.ServerName.Key() != "" {
		return nil
	}
	return t.connect()
}

func (t *target[G, R, F]) connect() error {
	name := cmp.Or(t.ServerName.Or(""), t.traits.Server)
	if name == "" {
		return Unset(&t.ServerName)
	}
	if name == t.name {
		return nil
	}
	client, err := ActionClient(t.Env, t.kind, name)
	if err == nil && t.traits.Moves {
		err = Reclaim(t.Env, t.kind, name)
	}
	if err != nil {
		return fmt.Errorf("port %s: %w", t.ServerName.Name(), err)
	}
	t.name, t.client = name, client
	return nil
}

func (t *target[G, R, F]) timeout() time.Duration { return t.Env.timeout(t.ServerTimeout.Or(0)) }

// ActionClient is the client that all nodes share for one action.
func ActionClient[G, R, F any](env *Env, kind msgs.Action[G, R, F], name string) (*ros.ActionClient[G, R, F], error) {
	return Shared(env, kind.Name+" "+name, func() (*ros.ActionClient[G, R, F], error) {
		return ros.NewActionClient(env.Node, kind, name)
	})
}
