package plugins

import (
	"cmp"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// node stands in the tree for a plugin's node. While the plugin blocks, so does the tree, as in Nav2.
type node struct {
	host *Host
	node *bt.Node

	mirror  *mirror
	created bool
	// call is the one under way, and spare one that has finished.
	call, spare *call
	origin      bt.Origin
	goals       goals
}

// Init gives the ports their types, so that a tree that mixes types up does not load.
func (p *node) Init(n *bt.Node) error {
	p.node, p.goals.node = n, p
	n.MayBlock()
	for i := range n.Ports() {
		port := &n.Ports()[i]
		// A plugin reads its literals itself. BehaviorTree.CPP 4 tries them at load, and so do we.
		if c := codecNamed(port.Type); c != nil && (port.Entry != nil || c.scalar && port.Given() && n.Format() == 4) {
			if err := bt.Bind(n, port.Name, c.field(port.Direction)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *node) begin(kind request) *call {
	c := p.spare
	if p.spare = nil; c == nil {
		c = new(call)
	}
	*c = call{request: kind, tree: p.mirror, node: p, body: writer{c.body.bytes[:0]}, children: c.children[:0]}
	return p.mirror.session.enqueue(c)
}

func (p *node) create() *call {
	c, n := p.begin(createRequest), p.node
	w := c.body.text(n.ID()).text(n.Name()).text(n.Path()).number(p.mirror.boardIndex(n.Blackboard()))
	w.nested(func() {
		for _, port := range n.Ports() {
			switch key := p.mirror.keyOn(n.Blackboard(), port.Key); {
			case key != "":
				w.text(port.Name).text("{" + key + "}").text(key)
			case port.Attr != "":
				w.text(port.Name).text(port.Raw).text("")
			case port.Default != "":
				w.text(port.Name).text(port.Default).text("")
			}
		}
	})
	for _, child := range n.Children() {
		w.text(child.Name())
	}
	return c
}

// Tick implements bt.Behavior.
func (p *node) Tick(n *bt.Node) bt.Status {
	status, err := p.tick(n)
	if p.goals.interrupted {
		// The plugin would take the cancel that a pause made for the end of its work.
		if p.Halt(n); err == nil {
			n.Wake()
			return bt.Running
		}
	}
	if err != nil {
		p.Halt(n)
		if n.Kind() == bt.Condition && inverted(n) {
			return n.Abort(err) // a guard that gave no answer must not pass
		}
		n.ResetChildren()
		return p.host.Core.Failures.Fail(kit.Failure{Node: n, Text: err.Error()})
	}
	if status.Done() {
		p.goals.finish(status)
	}
	return status
}

// inverted reports whether the Inverters above a node make a success of its failure.
func inverted(n *bt.Node) (odd bool) {
	for ; n != nil; n = n.Parent() {
		odd = odd != (n.Role().Flow == bt.FlowInverter)
	}
	return odd
}

func (p *node) tick(n *bt.Node) (bt.Status, error) {
	if err := p.goals.poll(); err != nil || p.goals.interrupted {
		return bt.Running, err
	}
	if p.call == nil {
		if err := p.prepare(n); err != nil {
			return bt.Failure, err
		}
		p.beginTick(n)
	}
	c := p.call
	if err := p.follow(n); err != nil || !c.finished() {
		return bt.Running, err
	}
	if status := bt.Status(c.number); status == bt.Idle || status > bt.Skipped {
		return bt.Failure, fmt.Errorf("its plugin's tick returned %s", status)
	}
	return bt.Status(c.number), nil
}

// prepare waits until there is a process that has nothing else to do, and has the node.
func (p *node) prepare(n *bt.Node) error {
	h := p.host
	h.ticked = n.Tree()
	for {
		h.renew()
		if h.session.mirror(n.Tree()); !h.session.busy() {
			break
		}
		h.session.await(n)
	}
	if ended := h.session.ended; ended != nil {
		return ended.errorFor(p)
	}
	if p.created {
		return nil
	}
	p.call = p.create()
	return p.follow(n)
}

func (p *node) beginTick(n *bt.Node) {
	p.origin = 0
	for i := range n.Ports() {
		if port := &n.Ports()[i]; port.Entry != nil && port.Direction != bt.Output {
			origin := port.Entry.Origin()
			p.origin = min(cmp.Or(p.origin, origin), cmp.Or(origin, p.origin))
		}
	}
	p.call = p.begin(tickRequest)
	p.call.body.flag(n.Fresh())
	for _, child := range n.Children() {
		p.call.body.number(int64(child.Status()))
		n.SetRunning()
	}
}

// follow serves the call until it has finished, or waits for its turn to drive.
func (p *node) follow(n *bt.Node) error {
	c := p.call
	for s := c.session; ; {
		for !c.replied && s.ended == nil {
			s.await(n)
		}
		if s.ended != nil && !c.finished() {
			return s.ended.errorFor(p)
		}
		// A plugin resets a finished child without telling the navigator.
		for i, status := range c.children {
			if child := n.Child(i); bt.Status(status) == bt.Idle && child.Status().Done() {
				child.Reset()
			}
		}
		switch c.kind {
		case goalReply:
			return nil
		case tickChildReply:
			c.resume(int64(n.Child(int(c.number)).Tick()), "")
		case haltChildReply:
			n.Child(int(c.number)).Reset()
			c.resume(0, "")
		default:
			p.call, p.spare = nil, c
			return c.err()
		}
	}
}

// Halt stops the plugin's goals first, and then calls its halt. Only within a tick does it wait for that.
func (p *node) Halt(n *bt.Node) {
	halting := p.call != nil && p.call.request == haltRequest
	if p.call != nil {
		p.call.detach()
		p.call = nil
	}
	if p.goals.cancel(); p.mirror == nil || p.mirror.session.over() {
		return
	}
	if p.created && !halting {
		c := p.begin(haltRequest)
		if c.detached = !n.CanBlock(); !c.detached {
			p.call = c
			_ = p.follow(n) // logged where it happened
			p.call = nil
		}
	}
	p.mirror.session.pump(0)
}

func (p *node) warn(text string) {
	p.host.Env.Node.Log.Warn(fmt.Sprintf("%s:%d: %s: %s", p.node.File(), p.node.Line(), p.node, text))
}
