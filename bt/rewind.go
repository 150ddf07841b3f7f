package bt

// Rewinder is a control that can go back to an earlier child.
type Rewinder interface{ Rewind(child int) }

// Rewind makes a running control do its children from this one on again, if it is a Rewinder.
func (n *Node) Rewind(child int) bool {
	rewinder, ok := n.behavior.(Rewinder)
	if ok = ok && !n.tree.blocked(); ok {
		resetAll(n.children[child:])
		rewinder.Rewind(child)
	}
	return ok
}
