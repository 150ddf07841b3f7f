package bt

import (
	"time"

	"btnav/internal/shield"
)

const (
	noNode = -1

	// One call of Tick may tick this many nodes before loops must yield.
	baseWork    = 10_000
	workPerNode = 10

	// Running this much of a script counts as one node.
	scriptBytesPerWork = 32
)

// Tree is a loaded tree. It belongs to one goroutine at a time.
type Tree struct {
	observers []func(n *Node, from, to Status)
	work      int   // node ticks left in this call
	current   int32 // the node whose code is running
	woken     bool
	polled    uint8 // 1 if the last tick reached a node that does not wait
	dueIn     time.Duration
	pendings  uint64 // calls of Node.Pending so far
	now       time.Duration
	err       *Error
	timing    *timing
	blocker   *blocker
	// writer is the node that is in WriteAs.
	writer       *Node
	writerOrigin Origin

	nodes       []*Node
	subtrees    []*Subtree
	files       []string
	texts       [][]byte
	warnings    []*Error
	registry    *Registry
	scriptBytes int
}

// Subtree is one instance of a <BehaviorTree>.
type Subtree struct {
	ID         string
	Node       *Node // the SubTree node that runs it; nil for the main tree
	Root       *Node
	Blackboard *Blackboard
}

// Path returns the path of the instance, which is "" for the main tree.
func (s *Subtree) Path() string {
	if s.Node == nil {
		return ""
	}
	return s.Node.Path()
}

// ID returns the ID of the main tree.
func (t *Tree) ID() string { return t.subtrees[0].ID }

// Format returns the format, 3 or 4, of the main tree.
func (t *Tree) Format() int { return t.Root().Format() }

// Root returns the top node.
func (t *Tree) Root() *Node { return t.nodes[0] }

// Nodes returns every node in pre-order, so that a node's UID is its index plus one.
func (t *Tree) Nodes() []*Node { return t.nodes }

// Subtrees returns the main tree, then each subtree instance in pre-order.
func (t *Tree) Subtrees() []*Subtree { return t.subtrees }

// Blackboard returns the main tree's blackboard.
func (t *Tree) Blackboard() *Blackboard { return t.subtrees[0].Blackboard }

// Files returns the loaded file, then the other files that went into the tree.
func (t *Tree) Files() []string { return t.files }

// Warnings returns what the loader accepted, as BehaviorTree.CPP does, but doubts.
func (t *Tree) Warnings() []*Error { return t.warnings }

// Observe calls f on every change of a node's stored status, inside the tick or halt.
func (t *Tree) Observe(f func(n *Node, from, to Status)) { t.observers = append(t.observers, f) }

// Woken reports whether a node has asked for a tick that it has not had yet.
func (t *Tree) Woken() bool { return t.woken }

// Tick ticks the root. In format 4 it repeats that while the root is running and a node has
// yielded, up to a bound. After an error, which is an *Error, the tree has been halted.
func (t *Tree) Tick(now time.Duration) (Status, error) { return t.tick(now, t.nodes[0].format == 4) }

// TickExactlyOnce is Tick with no repeats.
func (t *Tree) TickExactlyOnce(now time.Duration) (Status, error) { return t.tick(now, false) }

func (t *Tree) tick(now time.Duration, repeat bool) (Status, error) {
	t.now, t.work = now, baseWork+workPerNode*(len(t.nodes)+t.scriptBytes/scriptBytesPerWork)
	t.polled, t.dueIn = 0, never
	if t.timing != nil {
		*t.timing = timing{clock: t.timing.clock}
	}
	status := t.runOrResume(repeat)
	if t.err != nil {
		return Failure, t.Halt()
	}
	return status, nil
}

func (t *Tree) run(repeat bool) (status Status) {
	defer func() {
		if r := recover(); r != nil {
			t.recovered(r)
			t.current = noNode
		}
	}()
	root := t.nodes[0]
	for t.err == nil {
		t.woken = false
		if status = root.Tick(); status.Done() {
			root.setStatus(Idle)
		}
		if !repeat || status != Running || !t.woken || t.work < 0 {
			break
		}
	}
	return status
}

// recovered turns a panic into the tree's error.
func (t *Tree) recovered(r any) {
	if r == (abandoned{}) {
		panic(r)
	}
	if abort, ok := r.(aborted); ok {
		t.fail(abort.fault)
		return
	}
	n := t.nodes[max(0, t.current)]
	t.fail(n.fault(shield.Caught(r)))
	if n.status == Idle {
		n.status = Running // it may have started something before it panicked, so it gets a halt
	}
}

func (t *Tree) fail(fault *Error) {
	if t.err == nil {
		t.err = fault
	}
}

// shield calls a node's hook so that its panic or abort cannot keep other nodes from being halted.
func (t *Tree) shield(n *Node, hook func(*Node)) {
	caller, status := t.current, n.status
	t.current = n.index
	defer func() {
		if r := recover(); r != nil {
			t.recovered(r)
			n.status = status
		}
		t.current = caller
	}()
	hook(n)
}

// Halt halts every running node and leaves all nodes idle. It returns the first error of any.
func (t *Tree) Halt() error {
	t.dropStack()
	for _, n := range t.nodes {
		// Some built-in nodes remember things while idle, and BehaviorTree.CPP halts those too.
		if halter, ok := n.behavior.(Halter); ok && n.model.Builtin && n.status != Running {
			t.shield(n, halter.Halt)
		}
		n.Reset()
	}
	t.woken = false
	return t.takeError()
}

// Restart halts the tree and makes every node forget what it remembers. The blackboard stays.
func (t *Tree) Restart() error {
	err := t.Halt()
	t.Root().Restart()
	if later := t.takeError(); err == nil {
		err = later
	}
	return err
}

func (t *Tree) takeError() error {
	if t.err == nil {
		return nil
	}
	err := t.err
	t.err = nil
	return err
}
