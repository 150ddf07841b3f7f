package plugins

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
)

// call is a request, up to the reply that ends it. Each reply before that asks for something.
type call struct {
	session *session
	request request
	tree    *mirror
	node    *node
	goal    bt.Origin
	// body has the fields of the request, or of the answer once it is resuming.
	body     writer
	resuming bool
	// detached says that nobody waits for it.
	detached bool
	// refused says that it was denied a motion, which the plugin sees as an exception.
	refused bool

	replied  bool
	kind     replyKind
	number   int64
	text     string
	children []byte
	// misfit is why a value that it wrote cannot be on the blackboard.
	misfit error
}

func (c *call) finished() bool { return c.replied && c.kind <= threwReply }

// limit allows for the waits that Nav2's base classes make by design.
func (c *call) limit() time.Duration {
	h := c.session.host
	switch c.request {
	case loadRequest, startRequest, mirrorRequest:
		return h.Timeout() + StartAllowance
	case createRequest:
		return h.Timeout() + time.Duration(h.milliseconds("wait_for_service_timeout"))*time.Millisecond
	}
	return h.Timeout()
}

func (c *call) write(w *writer) {
	if c.resuming {
		w.number(int64(resumeRequest))
	} else {
		w.number(int64(c.request))
	}
	switch {
	case c.node != nil:
		w.number(c.tree.id).number(int64(c.node.node.UID())).nested(func() { c.tree.writeChanges(w) })
	case c.tree != nil:
		w.number(c.tree.id).number(0).text("")
	default:
		w.number(0).number(0).text("")
	}
	w.bytes = append(w.bytes, c.body.bytes...)
}

func (c *call) read(kind replyKind, r *reader) error {
	number, text, changes, children := r.number(), r.text(), reader{bytes: r.blob()}, r.blob()
	if c.node == nil {
		if c.replied = true; kind != doneReply {
			return fmt.Errorf("could not be set up: %s", text)
		}
		return nil
	}
	aboutChild := kind == tickChildReply || kind == haltChildReply
	if count := len(c.node.node.Children()); len(children) > count || aboutChild && uint64(number) >= uint64(count) {
		return errGarbled
	}
	// What a plugin writes after its goal has ended must not reach the next.
	stale := c.detached && c.request != createRequest && c.session.host.Goal() != c.goal && c.session.host.Goal() != 0
	c.misfit = errors.Join(c.misfit, c.tree.readChanges(&changes, c.node.origin, stale))
	if changes.failed {
		return errGarbled
	}
	c.replied, c.kind, c.number, c.text, c.children = true, kind, number, text, append(c.children[:0], children...)
	return nil
}

// settle deals with a reply that needs no tick.
func (c *call) settle() {
	switch {
	case c.node == nil:
	case c.kind == goalReply:
		c.node.goals.asked(c, &reader{bytes: []byte(c.text)})
	case !c.finished():
		if c.detached {
			c.resume(int64(bt.Running), "") // which makes any parent return
		}
	case c.request == createRequest:
		c.node.created = c.kind == doneReply
		if c.detached && !c.node.created {
			c.node.warn(fmt.Sprintf("%v; it is tried again when it is ticked", c.err()))
		}
	case c.kind == threwReply && !c.refused:
		if c.session.spoil(c.goal); c.detached || c.request == haltRequest {
			c.node.warn(c.err().Error())
		}
	}
}

// err is what went wrong in a call that has finished.
func (c *call) err() error {
	if c.kind != threwReply {
		return c.misfit
	}
	method := map[request]string{createRequest: "constructor", tickRequest: "tick", haltRequest: "halt"}[c.request]
	return fmt.Errorf("its plugin's %s threw: %s", method, c.text)
}

// resume answers the last reply. That comes before any other call, which may be this node's halt.
func (c *call) resume(number int64, text string) {
	c.replied, c.resuming, c.body.bytes = false, true, c.body.bytes[:0]
	c.body.number(number).text(text)
	if s := c.session; s.ended == nil {
		s.queue = slices.Insert(s.queue, 0, c)
	}
}

// detach lets the call run to its end with no more help from the tree.
func (c *call) detach() {
	if c.detached = true; c.replied && (c.kind == tickChildReply || c.kind == haltChildReply) {
		c.settle()
	}
}
