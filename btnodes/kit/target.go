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

	action actionType
	traits Traits
	name   string
	client *ros.ActionLink
}

// Interface implements Client.
func (t *target) Interface() (string, msgs.Distros) { return t.action.name, t.action.distros }

// Traits describes the server, for checks on a tree.
func (t *target) Traits() Traits { return t.traits }

// Attach opens the client at once, so that discovery is done before it is needed.
func (t *target) Attach(env *Env, _ *bt.Node) error {
	t.Env = env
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
	client, err := t.Env.actionLink(t.action, name)
	if err == nil && t.traits.Moves {
		err = t.Env.reclaim(t.action, name)
	}
	if err != nil {
		return fmt.Errorf("port %s: %w", t.ServerName.Name(), err)
	}
	t.name, t.client = name, client
	return nil
}

func (t *target) timeout() time.Duration { return t.Env.timeout(t.ServerTimeout.Or(0)) }

// actionType is what it takes to reach an action, short of sending it goals.
type actionType struct {
	name    string
	distros msgs.Distros
}

func typeOf[G, R, F any](kind *msgs.Action[G, R, F]) actionType {
	return actionType{name: kind.Name, distros: kind.Distros}
}

// actionLink is the one that all nodes share for an action.
func (e *Env) actionLink(action actionType, name string) (*ros.ActionLink, error) {
	return Shared(e, action.name+" "+name, func() (*ros.ActionLink, error) {
		return ros.NewActionLink(e.Node, action.name, name, ros.BulkyQoS)
	})
}
