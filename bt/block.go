package bt

import "iter"

// blocker runs a tree's ticks on a stack of their own, so that one can be left and taken up again.
type blocker struct {
	resume func() (Status, bool) // nil while there is no stack
	stop   func()
	leave  func(Status) bool

	repeat           bool
	running, blocked bool
}

// abandoned unwinds a blocked tick.
type abandoned struct{}

// MayBlock, called from Init, lets the node call Block.
func (n *Node) MayBlock() {
	if n.tree.blocker == nil {
		n.tree.blocker = new(blocker)
	}
}

// CanBlock is true during a tick, also for a Halt that a parent calls there.
func (n *Node) CanBlock() bool { return n.tree.blocker != nil && n.tree.blocker.running }

// Block holds up the whole tree, as a blocking call does in BehaviorTree.CPP, but not its caller:
// Tree.Tick returns Running, and the next Tree.Tick goes on from here. If the tree is halted
// instead, Block does not return, and the node gets a Halt.
func (n *Node) Block() {
	t, b := n.tree, n.tree.blocker
	current, woken := t.current, t.woken
	t.current, t.woken, b.blocked = noNode, false, true
	goesOn := b.leave(Running)
	if b.blocked = false; !goesOn {
		n.SetRunning()
		panic(abandoned{})
	}
	t.current, t.woken, t.polled = current, t.woken || woken, 1
}

func (t *Tree) blocked() bool { return t.blocker != nil && t.blocker.blocked }

func (t *Tree) runOrResume(repeat bool) Status {
	b := t.blocker
	if b == nil {
		return t.run(repeat)
	}
	if b.resume == nil {
		b.resume, b.stop = iter.Pull(t.runForEver)
	}
	b.repeat, b.running = repeat, true
	status, _ := b.resume()
	b.running = false
	return status
}

func (t *Tree) runForEver(leave func(Status) bool) {
	defer func() {
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	for t.blocker.leave = leave; leave(t.run(t.blocker.repeat)); {
		continue
	}
}

// dropStack abandons a blocked tick.
func (t *Tree) dropStack() {
	if b := t.blocker; b != nil && b.resume != nil && !b.running {
		b.stop()
		b.resume = nil
	}
}
