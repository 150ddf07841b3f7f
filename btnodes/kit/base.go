package kit

import (
	"errors"
	"fmt"
	"reflect"

	"btnav/bt"
	"btnav/msgs"
)

// Base gives a node that embeds it the Env.
type Base struct{ Env *Env }

// Attach implements Attacher.
func (b *Base) Attach(env *Env, _ *bt.Node) error {
	b.Env = env
	return nil
}

// Fail says why the node fails, and returns bt.Failure for it to return.
func (b *Base) Fail(n *bt.Node, err error) bt.Status {
	return b.Report(Failure{Node: n, Text: err.Error()})
}

// Report is Fail with a server or a code.
func (b *Base) Report(failure Failure) bt.Status { return b.Env.core.Failures.Fail(failure) }

// CheckHooks implements bt.HookChecker.
func (*Base) CheckHooks(node reflect.Type) error {
	return errors.Join(
		bt.CheckHook[func(*Env, *bt.Node) error](node.MethodByName("Attach")),
		bt.CheckHook[func() Failure](node.MethodByName("Explain")),
	)
}

// Client is a node that calls a server.
type Client interface {
	// Interface is the ROS type that it speaks, and the distros that have that type.
	Interface() (string, msgs.Distros)
}

// Attach connects one node. It is for the navigator.
func (e *Env) Attach(n *bt.Node) error {
	if client, ok := n.Behavior().(Client); ok {
		if name, distros := client.Interface(); !distros.Has(e.Node.Distro) {
			return fmt.Errorf("ROS %s has no %s; it exists in %s", e.Node.Distro, name, distros)
		}
	}
	if attacher, ok := n.Behavior().(Attacher); ok {
		if err := attacher.Attach(e, n); err != nil {
			return err
		}
	}
	if leaf, ok := n.Behavior().(interface{ attached() bool }); ok && !leaf.attached() {
		return errors.New("its Attach must call that of the leaf that it embeds")
	}
	return nil
}
