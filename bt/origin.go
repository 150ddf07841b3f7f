package bt

// Origin numbers the input, such as a navigation goal, that a value was worked out from; 0 is none.
// What a node writes takes the oldest origin among the values that its ports last gave it, and a
// copy keeps its source's. So the program can tell what any value stems from, whatever nodes it
// went through.
type Origin uint32

func (o Origin) oldest(other Origin) Origin {
	if o == 0 || other != 0 && other < o {
		return other
	}
	return o
}

// Origin is what the entry's value stems from.
func (e *Entry) Origin() Origin { return e.origin }

// SetOrigin marks the present value as an input of the program's.
func (e *Entry) SetOrigin(origin Origin) { e.origin = origin }

// Origin is what a write of the node's would get now.
func (n *Node) Origin() (origin Origin) {
	if n.tree.writer == n {
		return n.tree.writerOrigin
	}
	for i := range n.ports {
		origin = origin.oldest(n.ports[i].read)
	}
	return origin
}

// WriteAs runs f with the node's origin fixed. It is for the answer to a request whose inputs
// have been read again since.
func (n *Node) WriteAs(origin Origin, f func()) {
	t := n.tree
	t.writer, t.writerOrigin = n, origin
	defer func() { t.writer = nil }()
	f()
}

func (t *Tree) currentOrigin() Origin {
	if t.current == noNode {
		return 0
	}
	return t.nodes[t.current].Origin()
}

func (n *Node) forgetReads() {
	for i := range n.ports {
		n.ports[i].read = 0
	}
}
