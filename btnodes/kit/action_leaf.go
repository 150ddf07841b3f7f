package kit

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
	"btnav/ros"
)

const (
	// feedbackSilence is how long a server that was giving feedback may fall silent.
	feedbackSilence = 10 * time.Second
	// supersededGoals is how many updated goals a server may keep open before they are cancelled.
	supersededGoals = 8
)

// actionLeaf is the part of an Action that is the same for every type. If it were generic, Go would
// compile it anew for each.
type actionLeaf struct {
	target
	ErrorCode bt.Out[uint16] `port:"error_code_id" help:"The server's error code, or 0"`
	ErrorMsg  bt.Out[string] `port:"error_msg" help:"The server's error text"`

	node    *bt.Node
	request goalRequest
	listens bool

	run        uint64 // 0 between runs
	version    uint64 // of the inputs that made request
	queued     bool
	cancelled  bool // by a Cancel node
	queuedAt   time.Duration
	goal       *sentGoal
	superseded []*sentGoal
	// overtaken is a superseded goal that the server failed before it got the update.
	overtaken *sentGoal
	// holdUpdates lasts until the present goal shows that it is not going to end at once.
	holdUpdates bool
	// duringCancel says that the goal went to a server that was cancelling another, for the first time.
	duringCancel bool
	verdict      bt.Status

	heardAt, heardAtSteady time.Duration
	heard                  bool
	feedbacks, reported    int
}

// goalRequest is the goal that the ports make.
type goalRequest interface {
	read() error
	// refresh is read, but keeps the old goal and reports false if the ports make none.
	refresh() bool
	// reread is refresh, and reports whether the goal is now a different one.
	reread() bool
	sendRequest(options ros.GoalOptions) *sentGoal
}

// sentGoal is a goal of this leaf's.
type sentGoal struct {
	*ros.TrackedGoal
	hooks goalHooks
}

// goalHooks hand a goal's messages to the node's hooks, if it has them.
type goalHooks interface {
	tellFeedback()
	deductProgress()
	succeeded() bt.Status
	aborted() bt.Status
	// diagnose reads a result's code and text, and names the code.
	diagnose() (code uint16, text string)
}

// Server is the resolved name of the action, or "" while that waits for a key's value.
func (a *actionLeaf) Server() string {
	if a.client == nil {
		return ""
	}
	return a.client.Name()
}

// Node is the leaf's place in its tree.
func (a *actionLeaf) Node() *bt.Node { return a.node }

// IgnoreFeedback spares a Listener that has no use for it fetching feedback at every tick. It follows Attach.
func (a *actionLeaf) IgnoreFeedback() { a.listens = false }

// Tick starts a run, or follows the one under way. Ticked again after finishing, with no reset,
// it repeats its verdict and leaves its outputs alone, unless its inputs have changed since.
func (a *actionLeaf) Tick(n *bt.Node) bt.Status {
	if a.run != 0 {
		return a.follow(n)
	}
	if a.verdict != bt.Idle && !n.Fresh() && !a.inputsChanged() {
		return a.verdict
	}
	a.run = a.Env.errands.begin(a)
	if err := errors.Join(a.readInputs(), a.connect()); err != nil {
		return a.fail(0, err.Error())
	}
	a.heardAt, a.heardAtSteady, a.heard = n.Now(), a.Env.steady, false
	a.client.DrainFeedback()
	a.feedbacks = a.client.Feedbacks()
	if starter, ok := n.Behavior().(Starter); ok {
		starter.Started()
	}
	a.queue()
	return bt.Running
}

func (a *actionLeaf) readInputs() error {
	a.version = a.node.InputVersion()
	return a.request.read()
}

// inputsChanged reports whether the ports now make a different goal, and if so keeps that one.
func (a *actionLeaf) inputsChanged() bool {
	version := a.node.InputVersion()
	if version == a.version {
		return false
	}
	a.version = version
	return a.request.reread()
}

func (a *actionLeaf) queue() {
	if !a.queued {
		a.queued, a.queuedAt = true, a.Env.steady
	}
	if sender, ok := a.node.Behavior().(Sender); ok {
		sender.Sending()
	}
}

func (a *actionLeaf) follow(n *bt.Node) bt.Status {
	if a.cancelled {
		return a.complete(nil)
	}
	if a.overtaken != nil {
		return a.abort(a.overtaken)
	}
	if a.queued {
		if a.traits.Updates && a.inputsChanged() {
			a.queue()
		}
		return a.waitToSend()
	}
	if a.listens {
		if a.client.DrainFeedback(); a.goal.Feedbacks != a.reported {
			a.reported = a.goal.Feedbacks
			a.goal.hooks.tellFeedback()
		}
	}
	if a.goal.Done() {
		return a.conclude()
	}
	if limit, silent := a.silent(n.Now()); silent {
		return a.fail(a.traits.TimeoutCode, fmt.Sprintf("neither feedback nor a result for %v", limit))
	}
	a.holdUpdates = a.holdUpdates && a.goal.Feedbacks == 0
	if a.traits.Updates && a.goal.Accepted() && !a.holdUpdates && a.inputsChanged() {
		a.queue()
	}
	return bt.Running
}

// silent goes by both clocks: a simulation may pause, and it may leap ahead between two feedbacks.
func (a *actionLeaf) silent(now time.Duration) (time.Duration, bool) {
	if count := a.client.Feedbacks(); count != a.feedbacks {
		a.feedbacks, a.heard, a.heardAt, a.heardAtSteady = count, true, now, a.Env.steady
	}
	limit := a.Env.ResultTimeout
	if a.heard && a.traits.Pace == Streaming {
		limit = feedbackSilence
	}
	limit = max(limit, a.timeout())
	return limit, a.traits.Pace != OpenEnded && now-a.heardAt > limit && a.Env.steady-a.heardAtSteady > a.timeout()
}

// obstacle says what keeps the queued goal from going out.
func (a *actionLeaf) obstacle() (otherMotion string, err error) {
	if a.traits.Moves {
		otherMotion, _ = a.Env.errands.inTheWay(a.run)
	} else if server := a.client.Name(); a.traits.Pace == Streaming && a.Env.errands.stopping(server) {
		otherMotion = server // it would abort a goal that arrives during the cancel
	}
	return otherMotion, a.client.Ready()
}

func (a *actionLeaf) waitToSend() bt.Status {
	if a.Env.steady-a.queuedAt < a.timeout() {
		return bt.Running
	}
	switch otherMotion, err := a.obstacle(); {
	case err != nil:
		return a.fail(a.traits.TimeoutCode, fmt.Sprintf("%v (waited %v)", err, a.timeout()))
	case otherMotion != "":
		return a.fail(a.traits.TimeoutCode, fmt.Sprintf("not started, since a goal of %s was still running after %v", otherMotion, a.timeout()))
	}
	return bt.Running
}

func (a *actionLeaf) send() {
	if !a.queued {
		return
	}
	if otherMotion, err := a.obstacle(); err != nil || otherMotion != "" {
		return
	}
	if a.goal != nil {
		a.superseded = append(slices.DeleteFunc(a.superseded, (*sentGoal).Settled), a.goal)
		if len(a.superseded) > supersededGoals {
			a.superseded[0].Cancel()
			a.superseded = slices.Delete(a.superseded, 0, 1)
		}
	}
	a.duringCancel = a.traits.Repeatable && !a.duringCancel && a.Env.errands.stopping(a.client.Name())
	var goal *sentGoal
	goal = a.request.sendRequest(ros.GoalOptions{AcceptWithin: a.timeout(), Changed: func() { a.goalChanged(goal) }})
	a.goal, a.queued, a.reported = goal, false, 0
	a.Env.errands.note(dispatch{server: a.client.Name(), moves: a.traits.Moves, owner: a.run, goal: goal.TrackedGoal})
}

// goalChanged wakes the tree for this leaf's verdict, or for a motion that others may wait on.
func (a *actionLeaf) goalChanged(goal *sentGoal) {
	a.Env.goalChanged()
	if slices.Contains(a.superseded, goal) {
		a.supersededChanged(goal)
	} else if goal == nil || goal == a.goal && goal.Done() || a.traits.Moves && goal.Settled() {
		a.Env.Wake()
	}
}

// supersededChanged keeps updates from hiding how their predecessors ended; with a slow server
// one is always on its way. A goal that was merely preempted is aborted with no code.
func (a *actionLeaf) supersededChanged(goal *sentGoal) {
	switch goal.Status {
	case ros.GoalSucceeded:
		a.holdUpdates = true
	case ros.GoalAborted:
		if code, _ := goal.hooks.diagnose(); code != 0 {
			a.overtaken = goal
			a.Env.Wake()
		} else if a.heard && goal.Feedbacks == 0 {
			a.holdUpdates = true // Humble has no codes, but this one may have failed at its first cycle
		}
	}
}

// Halt cancels the run.
func (a *actionLeaf) Halt(*bt.Node) {
	if a.run != 0 {
		a.withdraw()
		a.stopped()
	}
}

// Restart clears the error ports, so that no code outlives its goal.
func (a *actionLeaf) Restart(*bt.Node) {
	a.verdict = bt.Idle
	a.setError(0, "")
}

func (a *actionLeaf) withdraw() {
	a.cancelGoals()
	a.Env.errands.end(a)
	a.run, a.queued, a.cancelled, a.verdict = 0, false, false, bt.Idle
}

func (a *actionLeaf) cancelGoals() {
	a.cancelSuperseded()
	if a.goal != nil {
		a.goal.Cancel()
	}
	a.goal, a.overtaken, a.holdUpdates, a.duringCancel = nil, nil, false, false
}

func (a *actionLeaf) cancelSuperseded() {
	for _, goal := range a.superseded {
		goal.Cancel()
	}
	a.superseded = nil
}
