package kit

import (
	"errors"
	"time"

	"btnav/bt"
	"btnav/internal/supervisor"
	"btnav/ros"
)

// actionLeaf is the part of an Action that is the same for every type. If it were generic, Go would
// compile it anew for each.
type actionLeaf struct {
	target
	ErrorCode bt.Out[uint16] `port:"error_code_id" help:"The server's error code, or 0"`
	ErrorMsg  bt.Out[string] `port:"error_msg" help:"The server's error text"`

	request goalRequest
	listens bool

	job supervisor.Job
	// version and origin are those of the inputs that made request.
	version uint64
	origin  bt.Origin
	verdict bt.Status
}

// goalRequest is the goal that the ports make.
type goalRequest interface {
	read() error
	// refresh is read, but keeps the old goal and reports false if the ports make none.
	refresh() bool
	// reread is refresh, and also reports whether the goal is now a different one.
	reread() (usable, different bool)
	sendRequest(options ros.GoalOptions) *sentGoal
}

// sentGoal is a supervisor.Goal of this leaf's.
type sentGoal struct {
	goalHooks
	tracked *ros.TrackedGoal
	origin  bt.Origin
	// told counts the feedback that the node has been given.
	told int
}

func (g *sentGoal) Tracked() *ros.TrackedGoal { return g.tracked }

// goalHooks hand a goal's messages to the node's hooks, if it has them.
type goalHooks interface {
	tellFeedback()
	deductProgress()
	succeeded() bt.Status
	aborted() bt.Status
	Diagnose() (code uint16, text string)
}

// IgnoreFeedback spares a Listener that has no use for it fetching feedback at every tick. It follows Attach.
func (a *actionLeaf) IgnoreFeedback() { a.listens = false }

// Tick starts a run, or follows the one under way. Ticked again after finishing, with no reset,
// it repeats its verdict and leaves its outputs alone, unless its inputs have changed since.
func (a *actionLeaf) Tick(n *bt.Node) bt.Status {
	if a.job.State() != supervisor.Idle {
		return a.follow(n)
	}
	if a.verdict != bt.Idle && !n.Fresh() && !a.inputsChanged() {
		return a.verdict
	}
	a.version, a.verdict = n.InputVersion(), bt.Idle
	if err := errors.Join(a.request.read(), a.connect()); err != nil {
		return a.fail(Failure{Text: err.Error()})
	}
	a.origin = n.Origin()
	a.Env.core.Supervisor.Start(&a.job, (*jobOwner)(a), a.terms(), n.Now())
	if starter, ok := n.Behavior().(Starter); ok {
		starter.Started()
	}
	a.sending()
	return bt.Running
}

func (a *actionLeaf) terms() supervisor.Terms {
	terms := supervisor.Terms{
		Link: a.client, Moves: a.traits.Moves, Recovery: a.node.Role().Is(bt.Recovers), Repeatable: a.traits.Repeatable,
		Streams: a.traits.Pace == Streaming, Timeout: a.timeout(),
	}
	if a.traits.Pace != OpenEnded {
		terms.ResultTimeout = max(a.Env.ResultTimeout, time.Nanosecond)
	}
	return terms
}

// inputsChanged reports whether the ports now make a different goal, and if so keeps that one.
func (a *actionLeaf) inputsChanged() bool {
	version := a.node.InputVersion()
	if version == a.version {
		return false
	}
	a.version = version
	usable, different := a.request.reread()
	if !usable {
		return false
	}
	a.origin = a.node.Origin()
	if goal, sent := a.job.Goal().(*sentGoal); sent && !different {
		goal.origin = a.origin
	}
	return different
}

func (a *actionLeaf) sending() {
	if sender, ok := a.node.Behavior().(Sender); ok {
		sender.Sending()
	}
}

func (a *actionLeaf) follow(n *bt.Node) bt.Status {
	if goal, sent := a.job.Goal().(*sentGoal); sent && a.listens {
		if a.client.DrainFeedback(); goal.tracked.Feedbacks != goal.told {
			goal.told = goal.tracked.Feedbacks
			n.WriteAs(goal.origin, goal.tellFeedback)
		}
	}
	if result := a.job.Poll(n.Now()); result.Done() {
		return a.conclude(result)
	}
	if a.traits.Updates && a.job.TakesUpdate() && a.inputsChanged() {
		a.job.Update()
		a.sending()
	}
	return bt.Running
}

// Halt cancels the run.
func (a *actionLeaf) Halt(*bt.Node) {
	if a.job.State() != supervisor.Idle {
		a.job.End()
		a.stopped()
	}
}

// Restart clears the error ports, so that no code outlives its goal.
func (a *actionLeaf) Restart(*bt.Node) {
	a.verdict = bt.Idle
	a.setError(0, "")
}

// jobOwner is the leaf as the supervisor sees it.
type jobOwner actionLeaf

func (o *jobOwner) SendGoal(options ros.GoalOptions) supervisor.Goal {
	goal := o.request.sendRequest(options)
	goal.origin = o.origin
	return goal
}

func (o *jobOwner) Interrupted(goal supervisor.Goal) {
	if goal.Tracked().Feedbacks > 0 {
		goal.(*sentGoal).deductProgress()
	}
}

func (o *jobOwner) Waiting() bool { return o.node.Awaited() }

func (o *jobOwner) Abandoned() { o.Env.Node.Guard((*actionLeaf)(o).stopped) }
