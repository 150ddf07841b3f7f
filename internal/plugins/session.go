package plugins

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
	"btnav/ros"
)

const (
	// inlineWait is how long the ROS node's goroutine waits for a reply, before it leaves the tick
	// blocked and sees to other things.
	inlineWait = time.Millisecond
	// mostInline is how many replies it takes in at a stretch, since a plugin may loop for ever.
	mostInline = 64
	// closeWithin is how long the last halts and the destructors may take.
	closeWithin = 2 * time.Second
)

// session is the life of one process.
type session struct {
	host    *Host
	conn    Conn
	mirrors map[*bt.Tree]*mirror
	treeIDs int64

	// current has been sent, and awaits its reply.
	current *call
	queue   []*call
	out     writer
	// awaits counts those since the tick began or went on.
	awaits int
	// deadline is armed only once a reply is late.
	deadline, closer *ros.Timer

	// spoilt says that a plugin threw or that the process ended, and spoiltIn during which goal.
	spoilt   bool
	spoiltIn bt.Origin
	closing  bool
	ended    *ending
}

// ending says how a process ended, and in whose call, if in any.
type ending struct {
	how     error
	culprit *node
}

// errorFor is the error of a node that fails because the process ended.
func (e *ending) errorFor(p *node) error {
	switch e.culprit {
	case nil:
		return fmt.Errorf("the plugin host %w", e.how)
	case p:
		return fmt.Errorf("its plugin %w", e.how)
	}
	return fmt.Errorf("the plugin host is gone, since %s %w", e.culprit.node, e.how)
}

func startSession(h *Host) *session {
	s := &session{host: h, mirrors: map[*bt.Tree]*mirror{}}
	s.deadline = h.Env.Node.NewTimer(s.overdue)
	s.closer = h.Env.Node.NewTimer(func() { s.end(errors.New("took too long to end")) })
	var err error
	if s.conn, err = h.Launch(false); err != nil {
		s.end(fmt.Errorf("cannot start: %w", err))
		return s
	}
	for _, library := range h.Catalog.libraries {
		writeLoad(&s.enqueue(&call{request: loadRequest, detached: true}).body, library.name)
	}
	h.writeStart(&s.enqueue(&call{request: startRequest, detached: true}).body)
	return s
}

func (s *session) over() bool { return s.ended != nil }

func (s *session) busy() bool { return s.current != nil || len(s.queue) > 0 }

// inUse reports whether a node has work under way.
func (s *session) inUse() bool {
	for _, m := range s.mirrors {
		if slices.ContainsFunc(m.nodes, func(p *node) bool { return p.call != nil || p.node.Status() == bt.Running }) {
			return true
		}
	}
	return false
}

// enqueue leaves it to the caller to write the body, and then to pump.
func (s *session) enqueue(c *call) *call {
	c.session, c.goal = s, s.host.Goal()
	if s.ended == nil {
		s.queue = append(s.queue, c)
	}
	return c
}

// pump sends what is queued and takes in what has come, waiting so long for each reply.
func (s *session) pump(wait time.Duration) {
	for count := 0; s.ended == nil; count++ {
		if s.sendNext(); s.current == nil && wait > 0 {
			return
		}
		var message []byte
		var err error
		if count < mostInline {
			message, err = s.conn.Receive(wait)
		}
		if err == nil && message == nil {
			s.awaitLateReply()
			return
		}
		if err == nil {
			err = s.receive(&reader{bytes: message})
		}
		if err != nil {
			s.end(err)
		}
	}
}

// await lets the calls get on, during a tick.
func (s *session) await(n *bt.Node) {
	if s.awaits++; s.awaits > mostInline {
		s.awaits = 0
		s.host.Env.Wake()
		n.Block()
	}
	if s.pump(inlineWait); s.busy() {
		n.Block()
	}
}

func (s *session) sendNext() {
	if s.current != nil {
		return
	}
	if len(s.queue) == 0 {
		if s.closing {
			s.conn.HangUp()
		}
		return
	}
	s.current = s.queue[0]
	s.queue = slices.Delete(s.queue, 0, 1)
	s.out.bytes = s.out.bytes[:0]
	s.current.write(&s.out)
	_ = s.conn.Send(s.out.bytes) // Receive tells why, or else the deadline
}

func (s *session) awaitLateReply() {
	if s.current != nil && !s.deadline.Armed() {
		s.deadline.After(s.current.limit())
	}
	if s.current != nil || s.closing {
		s.conn.Notify(func() { s.host.Env.Node.Post(s.lateReply) })
	}
}

func (s *session) lateReply() {
	s.pump(0)
	s.host.Env.Wake()
}

func (s *session) overdue() {
	late := s.current
	if s.lateReply(); late != nil && s.current == late {
		s.end(fmt.Errorf("did not return within %v, and was killed; the parameter plugin_timeout allows more", late.limit()))
	}
}

func (s *session) receive(r *reader) error {
	switch kind := replyKind(r.number()); {
	case kind == threadGoalNotice:
		s.threadSendsGoal(r)
	case kind == goalAnswerNotice:
		s.goalAnswered(r)
	case s.current == nil || kind < doneReply || kind > goalReply:
		return errGarbled
	default:
		c := s.current
		if err := c.read(kind, r); err != nil {
			return err
		}
		if s.current = nil; !c.detached || c.finished() {
			s.deadline.Stop()
		}
		c.settle()
	}
	if r.failed {
		return errGarbled
	}
	return nil
}

func (s *session) spoil(goal bt.Origin) { s.spoilt, s.spoiltIn = true, goal }

// end kills the process, and stops whatever its plugins have started.
func (s *session) end(how error) {
	if s.ended != nil {
		return
	}
	s.ended = &ending{how: how}
	if s.spoil(s.host.Goal()); s.current != nil {
		s.ended.culprit = s.current.node
		s.spoil(s.current.goal)
	}
	if !s.closing || s.current != nil {
		s.host.Env.Node.Log.Error(fmt.Sprintf("C++ plugins: %v. The next goal gets a fresh host", s.ended.errorFor(&node{})))
	}
	s.current, s.queue = nil, nil
	s.deadline.Stop()
	s.closer.Stop()
	if s.conn != nil {
		s.conn.Close()
	}
	s.eachNode(func(p *node) { p.goals.cancel() })
	s.host.Env.Wake()
}

// eachNode leaves out the nodes that a later process has taken over.
func (s *session) eachNode(visit func(*node)) {
	for _, m := range s.mirrors {
		for _, p := range m.nodes {
			if p.mirror == m {
				visit(p)
			}
		}
	}
}

func (s *session) close() {
	if s.closing = true; s.ended == nil {
		s.closer.After(closeWithin)
		s.pump(0)
	}
}
