package bt

// Behavior is the logic of a node. It may also be a Halter, an Initializer and a Restarter.
type Behavior interface {
	// Tick does a little work and returns at once. It is called whatever n.Status() is.
	Tick(n *Node) Status
}

// Halter is told when its node is reset while RUNNING. The engine then resets the children.
type Halter interface{ Halt(n *Node) }

// Initializer is called once at load, after the node's ports are bound and its children built.
type Initializer interface{ Init(n *Node) error }

// Restarter forgets whatever it remembers across halts. See Tree.Restart.
type Restarter interface{ Restart(n *Node) }

// TickFunc is a Behavior with no ports and no memory.
type TickFunc func(n *Node) Status

// Tick calls the function.
func (f TickFunc) Tick(n *Node) Status { return f(n) }

// Stateful is an action in the style of BehaviorTree.CPP's StatefulActionNode.
type Stateful interface {
	Start(n *Node) Status
	Poll(n *Node) Status
}

// TickStateful is the whole Tick of a Stateful: it starts the action when the node is idle, polls
// it while it runs, and then repeats the result until the parent resets the node.
func TickStateful(n *Node, action Stateful) Status {
	switch n.status {
	case Idle:
		return action.Start(n)
	case Running:
		return action.Poll(n)
	}
	return n.status
}

// Part is something inside a node that must be halted and restarted with it, whichever methods
// the node itself has. See Node.AddPart.
type Part interface {
	Halter
	Restarter
}

// AddPart has the engine call a part's hooks after the node's own, which may be the same ones.
func (n *Node) AddPart(part Part) { n.parts = append(n.parts, part) }
