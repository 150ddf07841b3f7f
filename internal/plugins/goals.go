package plugins

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"btnav/bt"
	"btnav/internal/supervisor"
	"btnav/msgs"
	"btnav/ros"
)

// keptGoals is how many of a node's latest goals are remembered.
const keptGoals = 8

// goals are what a plugin's node has sent to action servers. The plugin asks before each, and is
// given its id. One that drives the robot is a job of the supervisor's, and so waits for its turn.
type goals struct {
	node *node
	sent []*sentGoal

	job supervisor.Job
	// waiting is the motion that the plugin has asked for.
	waiting *wish
	// interrupted says that a pause has cancelled the motion.
	interrupted bool
	fault       error
}

// wish is a goal that a plugin wants to send, from a call or else from a thread of its own.
type wish struct {
	session          *session
	call             *call
	typeName, server string
}

type sentGoal struct {
	typeName, server string
	id               msgs.UUID
	accepted         bool
	// motion is nil for a goal that is followed only if it has to be cancelled.
	motion *ros.TrackedGoal
}

func (g *sentGoal) Tracked() *ros.TrackedGoal { return g.motion }
func (*sentGoal) Diagnose() (uint16, string)  { return 0, "" }

func readWish(s *session, c *call, r *reader) *wish {
	return &wish{
		session: s, call: c,
		typeName: strings.ReplaceAll(strings.TrimSuffix(r.text(), "_SendGoal"), "::", "/"),
		server:   strings.TrimSuffix(r.text(), "/_action/send_goal"),
	}
}

// answer takes no id for a refusal.
func (w *wish) answer(id []byte) {
	switch {
	case w.call != nil:
		w.call.refused = w.call.refused || id == nil
		w.call.resume(0, string(id))
	case !w.session.over():
		_ = w.session.conn.SendToThread(id) // Receive tells why
	}
}

func (w *wish) grant() *sentGoal {
	goal := &sentGoal{typeName: w.typeName, server: w.server, id: w.session.host.Env.Node.NewGoalID()}
	w.answer(goal.id[:])
	return goal
}

// moves counts every behavior but wait, since people add their own to that server.
func (w *wish) moves() bool {
	h := w.session.host
	return h.Core.Supervisor.Moves(w.typeName) || w.typeName != msgs.WaitAction.Name && slices.Contains(h.Behaviors, path.Base(w.server))
}

func (s *session) threadSendsGoal(r *reader) {
	tree, uid := r.number(), r.number()
	w := readWish(s, nil, &reader{bytes: r.blob()})
	// The host names the node that made the client, but nodes may share one.
	var maker, other *node
	s.eachNode(func(p *node) {
		if p.mirror.id == tree && int64(p.node.UID()) == uid {
			maker = p
		} else if p.running() && p.node.Kind() == bt.Action {
			other = p
		}
	})
	switch {
	case maker != nil && (maker.running() || other == nil):
		maker.goals.consider(w, maker.running())
	case other != nil:
		other.goals.consider(w, true)
	case w.moves():
		w.answer(nil)
	default:
		w.grant()
	}
}

func (s *session) goalAnswered(r *reader) {
	accepted, id := r.number() != 0, r.text()
	s.eachNode(func(p *node) {
		g := &p.goals
		i := slices.IndexFunc(g.sent, func(goal *sentGoal) bool { return string(goal.id[:]) == id })
		if i < 0 {
			return
		}
		if goal := g.sent[i]; goal.motion != nil {
			goal.motion.Answered(accepted)
		}
		if g.sent[i].accepted = accepted; !accepted {
			g.sent = slices.Delete(g.sent, i, i+1)
		}
	})
}

func (p *node) running() bool {
	return p.node.Status() == bt.Running || p.call != nil && p.call.request == tickRequest
}

func (g *goals) asked(c *call, r *reader) {
	w := readWish(c.session, c, r)
	if c.detached && c.request == tickRequest {
		w.answer(nil) // nobody would stop it
		return
	}
	g.consider(w, c.request == tickRequest)
}

// consider lets only a node that is running drive.
func (g *goals) consider(w *wish, running bool) {
	h, n := g.node.host, g.node.node
	if !w.moves() {
		g.remember(w.grant())
		return
	}
	if !running || g.waiting != nil || g.interrupted {
		g.node.warn(fmt.Sprintf("its goal for %s was refused: only a running node may drive, with one goal at a time", w.server))
		w.answer(nil)
		return
	}
	link, err := h.Core.Supervisor.Link(w.typeName, w.server)
	if err != nil {
		g.fault = fmt.Errorf("its goal for %s could not be followed: %w", w.server, err)
		w.answer(nil)
		return
	}
	g.waiting = w
	n.SetRunning()
	if state := g.job.State(); g.job.Link == link && (state == supervisor.Active || state == supervisor.Holding) {
		g.job.Update()
	} else {
		h.Core.Supervisor.Start(&g.job, g, supervisor.Terms{Link: link, Moves: true, Timeout: h.Env.ServerTimeout}, n.Now())
	}
}

func (g *goals) remember(goal *sentGoal) {
	g.sent = append(g.sent[max(0, len(g.sent)-keptGoals+1):], goal)
}

// poll reports a motion that cannot start, or whose server has gone. The rest is the plugin's to judge.
func (g *goals) poll() error {
	switch result := g.job.Poll(g.node.node.Now()); {
	case g.fault != nil:
		return g.fault
	case result.Err != nil && !errors.Is(result.Err, ros.ErrRejected):
		return fmt.Errorf("%s: %w", g.job.Link.Name(), result.Err)
	case result.Done() && g.waiting != nil:
		return fmt.Errorf("its goal for %s was cancelled before it was sent", g.waiting.server)
	}
	return nil
}

// finish follows the plugin's own verdict. A goal that it has seen accepted, or left running on purpose,
// is left alone, unless it drives the robot.
func (g *goals) finish(status bt.Status) {
	g.sent = slices.DeleteFunc(g.sent, func(goal *sentGoal) bool { return goal.motion == nil && (goal.accepted || status == bt.Success) })
	g.cancel()
}

// cancel stops every goal, with no help from the plugin.
func (g *goals) cancel() {
	g.job.End()
	g.refuseWaiting()
	g.interrupted, g.fault = false, nil
	g.sent = slices.DeleteFunc(g.sent, func(goal *sentGoal) bool {
		if goal.motion != nil {
			return goal.motion.Over()
		}
		if err := g.node.host.Core.Supervisor.CancelForeign(goal.typeName, goal.server, goal.id, goal.accepted); err != nil {
			g.node.warn(fmt.Sprintf("its goal for %s cannot be cancelled: %v", goal.server, err))
		}
		return true
	})
}

func (g *goals) refuseWaiting() {
	if g.waiting != nil {
		g.waiting.answer(nil)
		g.waiting = nil
	}
}

// SendGoal implements supervisor.Owner.
func (g *goals) SendGoal(options ros.GoalOptions) supervisor.Goal {
	w := g.waiting
	g.waiting = nil
	goal := w.grant()
	goal.motion = g.job.Link.Watch(goal.id, options.Changed)
	g.remember(goal)
	g.node.host.Env.Node.Post(w.session.lateReply)
	return goal
}

// Interrupted implements supervisor.Owner.
func (g *goals) Interrupted(supervisor.Goal) { g.interrupted = true }

// Waiting implements supervisor.Owner. Only the plugin can send a goal, so none goes out again by itself.
func (g *goals) Waiting() bool {
	if g.interrupted || g.job.State() == supervisor.Queued && g.waiting == nil {
		return false
	}
	return g.node.node.Awaited()
}

// Abandoned implements supervisor.Owner.
func (g *goals) Abandoned() {
	g.refuseWaiting()
	g.interrupted = true
}
