package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// derived is the leaf of a node whose output is worked out from its input ports alone. It does
// that only when they change, so a tick that changes nothing allocates nothing.
type derived[T any] struct {
	kit.Base
	known         bool
	before, after uint64 // versions of the inputs, around the writing of the output
	value         T
	err           error
}

// tick takes what the node wrote to its own input, as in {path} → {path}, for a change only
// after a reset. Otherwise a pipeline would feed the node its own output at every tick.
func (d *derived[T]) tick(n *bt.Node, port *bt.Out[T], derive func() (T, error), update func(*bt.Out[T], T)) bt.Status {
	if version := n.InputVersion(); !d.known || version != d.before && (version != d.after || n.Fresh()) {
		d.value, d.err = derive()
		d.known, d.before = true, version
	}
	if d.err != nil {
		d.after = d.before
		return d.Fail(n, d.err)
	}
	update(port, d.value)
	d.after = n.InputVersion()
	return bt.Success
}

func (d *derived[T]) Restart(*bt.Node) { *d = derived[T]{Base: d.Base} }
