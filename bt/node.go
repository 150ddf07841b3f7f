package bt

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Node is one place in a loaded tree.
type Node struct {
	// What a tick touches comes first, to share a cache line.
	behavior Behavior
	tree     *Tree
	status   Status
	plain    bool // no conditions, hook or timing, and no decorator's child to tidy
	format   uint8
	polls    uint8 // 1 unless it waits; a number, so that a tick need not branch
	index    int32 // in tree.nodes
	children []*Node

	end        int32 // the index after its last descendant
	line       int32
	pendingAt  uint64
	model      *Model
	name       string
	file       string
	parent     *Node
	scope      *Subtree
	subtree    *Subtree // the instance that a SubTree node runs
	board      *Blackboard
	ports      []Port
	conditions *conditions
	hooked     *hooked
	scripts    []Script
	parts      []Part
}

// Status returns the stored status. Success and Failure stay until the parent resets the node.
func (n *Node) Status() Status { return n.status }

// Fresh reports whether the next tick starts the node anew.
func (n *Node) Fresh() bool { return n.status == Idle }

// Awaited is false if the node has finished, or one above it has finished without halting it.
func (n *Node) Awaited() bool {
	for n != nil && n.status == Running {
		n = n.parent
	}
	return n == nil
}

// Name returns the name attribute, or else the ID. A subtree's default name is its tree's ID.
func (n *Node) Name() string { return n.name }

// ID returns the registered ID, such as Sequence. It is SubTree for every subtree.
func (n *Node) ID() string { return n.model.ID }

// StandIn reports whether Options.Replace gave the node its behavior.
func (n *Node) StandIn() bool { return n.model.standIn }

// Kind returns the node's role.
func (n *Node) Kind() Kind { return n.model.Kind }

// UID returns the node's number: 1 for the root, then in pre-order.
func (n *Node) UID() uint16 { return uint16(n.index + 1) }

// Path returns the node's name within its subtrees, with ::UID if it has no name of its own.
func (n *Node) Path() string {
	path := n.name
	if n.name == n.typeName() {
		path += "::" + strconv.Itoa(int(n.UID()))
	}
	if outer := n.scope.Node; outer != nil {
		return outer.Path() + "/" + path
	}
	return path
}

func (n *Node) typeName() string {
	if n.subtree != nil {
		return n.subtree.ID
	}
	return n.model.ID
}

// String names the node for a message, as in Spin or Spin "turn around".
func (n *Node) String() string {
	if n.name == n.model.ID {
		return n.name
	}
	return fmt.Sprintf("%s %.80q", n.model.ID, n.name)
}

// File returns the file that the node is written in.
func (n *Node) File() string { return n.file }

// Line returns the line that the node's element starts on.
func (n *Node) Line() int { return int(n.line) }

// Format returns the format, 3 or 4, of the node's file.
func (n *Node) Format() int { return int(n.format) }

// Parent returns nil for the root.
func (n *Node) Parent() *Node { return n.parent }

// Children returns the node's own slice; do not change it. A subtree's child is its root.
func (n *Node) Children() []*Node { return n.children }

// Child returns the i-th child.
func (n *Node) Child(i int) *Node { return n.children[i] }

// Behavior returns the node's logic.
func (n *Node) Behavior() Behavior { return n.behavior }

// Tree returns the tree that the node is part of.
func (n *Node) Tree() *Tree { return n.tree }

// Blackboard returns the blackboard on which the node's keys are resolved.
func (n *Node) Blackboard() *Blackboard { return n.board }

// Subtree returns the instance that a SubTree node runs, and nil for any other node.
func (n *Node) Subtree() *Subtree { return n.subtree }

// Ports returns the declared ports in order, then any others. A subtree's are its remappings.
func (n *Node) Ports() []Port { return n.ports }

// Port returns the port of that name, or nil.
func (n *Node) Port(name string) *Port {
	for i := range n.ports {
		if n.ports[i].Name == name {
			return &n.ports[i]
		}
	}
	return nil
}

// Scripts returns the node's pre- and postconditions, and the scripts in its ports.
func (n *Node) Scripts() []Script { return n.scripts }

// Now returns the time that was passed to the current, or else the last, tick.
func (n *Node) Now() time.Duration { return n.tree.now }

// Wake asks for another tick without delay.
func (n *Node) Wake() { n.tree.woken = true }

// Overworked reports whether this tick has used up its share of work. A node that loops over its
// children must then call Wake and return Running, so that the caller gets control back.
func (n *Node) Overworked() bool { return n.tree.work < 0 }

// Pending returns Running for a leaf that stands in for a blocking call and lacks its answer.
// A reactive ancestor that runs only for that reason does not halt its other children.
func (n *Node) Pending() Status {
	n.tree.pendings++
	n.pendingAt = n.tree.pendings
	return Running
}

// onlyPending reports whether every running leaf of the branch has called Pending since the
// tree's count of those calls was mark, and whether there is one.
func (n *Node) onlyPending(mark uint64) bool {
	return n.tree.pendings != mark && !slices.ContainsFunc(n.tree.nodes[n.index:n.end], func(leaf *Node) bool {
		return leaf.status == Running && len(leaf.children) == 0 && leaf.pendingAt <= mark
	})
}

// SetRunning marks the node RUNNING, as a control or decorator does before it ticks a child.
func (n *Node) SetRunning() { n.setStatus(Running) }

func (n *Node) setStatus(to Status) {
	from := n.status
	n.status = to
	if n.tree.observers != nil {
		n.notify(from)
	}
}

//go:noinline
func (n *Node) notify(from Status) {
	if to := n.status; to != from {
		for _, observe := range n.tree.observers {
			observe(n, from, to)
		}
	}
}

// Tick runs the node once and stores the result, unless that is Skipped.
func (n *Node) Tick() Status {
	t := n.tree
	caller := t.current
	t.current = n.index
	t.work--
	t.polled |= n.polls
	var result Status
	if n.plain {
		result = n.behavior.Tick(n)
		n.store(result)
	} else {
		result = n.tickFully()
	}
	t.current = caller
	return result
}

func (n *Node) store(result Status) {
	if result-Running <= Failure-Running && n.tree.observers == nil {
		n.status = result
	} else {
		n.storeChecked(result)
	}
}

func (n *Node) storeChecked(result Status) {
	if result == Idle || result > Skipped {
		n.Abort(fmt.Errorf("its tick returned %s", result))
	} else if result != Skipped {
		n.setStatus(result)
	}
}

func (n *Node) tickFully() Status {
	if n.tree.timing != nil {
		defer n.tree.timing.stop(n, n.tree.timing.start())
	}
	var result Status
	if n.hooked != nil {
		result = n.hooked.tick(n)
	} else {
		result = n.tickBehavior()
	}
	n.store(result)
	if n.decorates() && n.children[0].status.Done() {
		n.children[0].setStatus(Idle)
	}
	return result
}

func (n *Node) tickBehavior() Status {
	if n.conditions != nil {
		return n.conditions.tick(n)
	}
	return n.behavior.Tick(n)
}

func (n *Node) decorates() bool { return n.model.Kind >= Decorator }

func (n *Node) choosePath() {
	n.plain = n.conditions == nil && n.hooked == nil && n.tree.timing == nil && !n.decorates()
	if n.polls = 1; n.model.waits && n.hooked == nil {
		n.polls = 0
	}
}

// Reset halts the node if it is running, and makes it idle.
func (n *Node) Reset() {
	if n.status == Running || n.tree.observers != nil {
		n.resetFully()
	}
	n.status = Idle
}

func (n *Node) resetFully() {
	if n.status != Running {
		n.setStatus(Idle)
		return
	}
	if halter, ok := n.behavior.(Halter); ok {
		n.tree.shield(n, halter.Halt)
	}
	for _, part := range n.parts {
		n.tree.shield(n, part.Halt)
	}
	n.ResetChildren()
	n.setStatus(Idle)
	if n.conditions != nil {
		n.tree.shield(n, n.conditions.halted)
	}
}

// ResetChildren resets each child, first to last.
func (n *Node) ResetChildren() { resetAll(n.children) }

func resetAll(nodes []*Node) {
	for _, n := range nodes {
		if n.status != Idle {
			n.Reset()
		}
	}
}

// Restart resets the node and all below it, and makes each forget what it remembers.
func (n *Node) Restart() {
	branch := n.tree.nodes[n.index:n.end]
	resetAll(branch)
	for _, node := range branch {
		if restarter, ok := node.behavior.(Restarter); ok {
			n.tree.shield(node, restarter.Restart)
		}
		for _, part := range node.parts {
			n.tree.shield(node, part.Restart)
		}
		node.forgetReads()
	}
}

// Abort ends the tick with an error, like an exception in BehaviorTree.CPP: inside a tick it does
// not return. Called between ticks, it wakes the tree, and the next tick returns the error.
func (n *Node) Abort(err error) Status {
	fault := n.fault(err)
	if n.tree.current != noNode {
		panic(aborted{fault})
	}
	n.tree.fail(fault)
	n.Wake()
	return Failure
}

type aborted struct{ fault *Error }

func (a aborted) String() string { return a.fault.Error() }

func (n *Node) fault(err error) *Error {
	return &Error{File: n.file, Line: n.Line(), Msg: n.String() + ": " + err.Error(), Node: n, Err: err}
}

// mostWarnings bounds the memory that a subtree with a fault can take by being used many times.
const mostWarnings = 1000

// Warn notes, at load, something that will not work as the tree's author seems to expect.
func (n *Node) Warn(format string, args ...any) {
	if t := n.tree; len(t.warnings) < mostWarnings {
		t.warnings = append(t.warnings, n.fault(fmt.Errorf(format, args...)))
	}
}
