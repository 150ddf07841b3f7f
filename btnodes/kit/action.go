package kit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// feedbackSilence is how long a server that was giving feedback may fall silent.
	feedbackSilence = 10 * time.Second
	// supersededGoals is how many updated goals a server may keep open before they are cancelled.
	supersededGoals = 8
)

// Pace says what shows that a server is still working.
type Pace uint8

const (
	// OpenEnded servers may be quiet for any time; only their disappearance is noticed.
	OpenEnded Pace = iota
	// Brief servers give a result within server_result_timeout.
	Brief
	// Streaming servers give feedback all the while.
	Streaming
)

// Traits describe an action's server.
type Traits struct {
	Server string // the default for the server_name port
	Pace   Pace
	// Moves says that a goal drives the robot, so it runs only while no other such goal does.
	Moves bool
	// Updates says that the server takes a new goal in place of the running one.
	Updates bool
	// Repeatable says that a goal only computes, so that sending it twice does no harm.
	Repeatable bool
	// Secondary marks its failures as in Failure.
	Secondary   bool
	TimeoutCode uint16
	// UnknownCode goes to the error port for an abort that has no code, as on Humble.
	UnknownCode uint16
}

// Requester is what a node that embeds a leaf must add: it fills in the goal or request from its
// ports. It may be asked at any tick, and changes nothing else.
type Requester[Q any] interface {
	Request(request *Q) error
}

// The hooks that a node that embeds an Action may add.
type (
	// Starter is told when a run begins.
	Starter interface{ Started() }
	// Sender is told whenever a goal is made from the ports, updates included.
	Sender interface{ Sending() }
	// Succeeder turns the result of a goal that succeeded into outputs and a status.
	Succeeder[R any] interface{ Succeeded(result *R) bt.Status }
	// Aborter does the same for a goal that the server aborted, after the failure is recorded.
	Aborter[R any] interface{ Aborted(result *R) bt.Status }
	// Stopper is told when a run ends in any other way: aborted, cancelled or halted.
	Stopper interface{ Stopped() }
	// Canceler gives the status for a goal that another client cancelled, in place of success.
	Canceler interface{ Canceled() bt.Status }
	// Listener is given the latest feedback.
	Listener[F any] interface{ Feedback(feedback *F) }
	// Diagnoser reads the cause from a result that has no ErrorCode and ErrorMsg fields.
	Diagnoser[R any] interface {
		Diagnose(result *R) (code uint16, text string)
	}
)

// Action is the leaf behind every node that sends goals of type G. A node embeds it, adds its
// own ports, and implements Requester[G]. It never waits: a tick only looks at what has arrived.
type Action[G, R, F any] struct {
	target[G, R, F]
	ErrorCode bt.Out[uint16] `port:"error_code_id" help:"The server's error code, or 0"`
	ErrorMsg  bt.Out[string] `port:"error_msg" help:"The server's error text"`

	node      *bt.Node
	requester Requester[G]
	listener  Listener[F]

	run        uint64 // 0 between runs
	request    G
	version    uint64 // of the inputs that made request
	queued     bool
	cancelled  bool // by a Cancel node
	queuedAt   time.Duration
	goal       *ros.ClientGoal[G, R, F]
	superseded []*ros.ClientGoal[G, R, F]
	// overtaken is a superseded goal that the server failed before it got the update.
	overtaken *ros.ClientGoal[G, R, F]
	// holdUpdates lasts until the present goal shows that it is not going to end at once.
	holdUpdates bool
	// duringCancel says that the goal went to a server that was cancelling another, for the first time.
	duringCancel bool
	verdict      bt.Status

	heardAt, heardAtSteady time.Duration
	heard                  bool
	feedbacks, reported    int
}

// NewAction returns the leaf for a node's constructor to embed.
func NewAction[G, R, F any](kind msgs.Action[G, R, F], traits Traits) Action[G, R, F] {
	return Action[G, R, F]{target: target[G, R, F]{kind: kind, traits: traits}}
}

// Retype is for a node that learns its type at load. It precedes Attach.
func (a *Action[G, R, F]) Retype(kind msgs.Action[G, R, F], traits Traits) {
	a.kind, a.traits = kind, traits
}

// Type describes the action, for a test's server.
func (a *Action[G, R, F]) Type() msgs.Action[G, R, F] { return a.kind }

// Server is the resolved name of the action, or "" while that waits for a key's value.
func (a *Action[G, R, F]) Server() string {
	if a.client == nil {
		return ""
	}
	return a.client.Name()
}

// Node is the leaf's place in its tree.
func (a *Action[G, R, F]) Node() *bt.Node { return a.node }

// Attach opens the client at once, so that discovery is done before the first goal.
func (a *Action[G, R, F]) Attach(env *Env, n *bt.Node) error {
	var ok bool
	if a.requester, ok = n.Behavior().(Requester[G]); !ok {
		return fmt.Errorf("the node has no method Request(*%T) error", a.request)
	}
	a.node = n
	a.listener, _ = n.Behavior().(Listener[F])
	return a.target.Attach(env, n)
}

// IgnoreFeedback spares a Listener that has no use for it fetching feedback at every tick. It follows Attach.
func (a *Action[G, R, F]) IgnoreFeedback() { a.listener = nil }

// Tick starts a run, or follows the one under way. Ticked again after finishing, with no reset,
// it repeats its verdict and leaves its outputs alone, unless its inputs have changed since.
func (a *Action[G, R, F]) Tick(n *bt.Node) bt.Status {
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

func (a *Action[G, R, F]) readInputs() error {
	a.version, a.request = a.node.InputVersion(), *new(G)
	return a.requester.Request(&a.request)
}

// inputsChanged reports whether the ports now make a different goal, and if so keeps that one.
func (a *Action[G, R, F]) inputsChanged() bool {
	return a.version != a.node.InputVersion() && a.requestChanged()
}

func (a *Action[G, R, F]) requestChanged() bool {
	previous := a.request
	if a.readInputs() != nil {
		a.request = previous
		return false
	}
	return !bytes.Equal(a.wireForm(0, &previous), a.wireForm(1, &a.request))
}

// wireForm is what goals are compared by: walking a long path by reflection takes milliseconds.
func (a *Action[G, R, F]) wireForm(slot int, goal *G) []byte {
	encoder := &a.Env.comparands[slot]
	encoder.Reset(a.Env.Node.Distro)
	a.kind.Goal.Encode(encoder, goal)
	return encoder.Bytes()
}

func (a *Action[G, R, F]) queue() {
	if !a.queued {
		a.queued, a.queuedAt = true, a.Env.steady
	}
	if sender, ok := a.node.Behavior().(Sender); ok {
		sender.Sending()
	}
}

func (a *Action[G, R, F]) follow(n *bt.Node) bt.Status {
	if a.cancelled {
		return a.complete(nil)
	}
	if a.overtaken != nil {
		return a.abort(a.overtaken.Result)
	}
	if a.queued {
		if a.traits.Updates && a.inputsChanged() {
			a.queue()
		}
		return a.waitToSend()
	}
	if a.listener != nil {
		if a.client.DrainFeedback(); a.goal.Feedbacks != a.reported {
			a.reported = a.goal.Feedbacks
			a.listener.Feedback(&a.goal.Feedback)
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
func (a *Action[G, R, F]) silent(now time.Duration) (time.Duration, bool) {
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
func (a *Action[G, R, F]) obstacle() (otherMotion string, err error) {
	if a.traits.Moves {
		otherMotion, _ = a.Env.errands.inTheWay(a.run)
	} else if server := a.client.Name(); a.traits.Pace == Streaming && a.Env.errands.stopping(server) {
		otherMotion = server // it would abort a goal that arrives during the cancel
	}
	return otherMotion, a.client.Ready()
}

func (a *Action[G, R, F]) waitToSend() bt.Status {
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

func (a *Action[G, R, F]) send() {
	if !a.queued {
		return
	}
	if otherMotion, err := a.obstacle(); err != nil || otherMotion != "" {
		return
	}
	if a.goal != nil {
		a.superseded = append(slices.DeleteFunc(a.superseded, (*ros.ClientGoal[G, R, F]).Settled), a.goal)
		if len(a.superseded) > supersededGoals {
			a.superseded[0].Cancel()
			a.superseded = slices.Delete(a.superseded, 0, 1)
		}
	}
	a.duringCancel = a.traits.Repeatable && !a.duringCancel && a.Env.errands.stopping(a.client.Name())
	var goal *ros.ClientGoal[G, R, F]
	goal = a.client.Send(&a.request, ros.GoalOptions{AcceptWithin: a.timeout(), Changed: func() { a.goalChanged(goal) }})
	a.goal, a.queued, a.reported = goal, false, 0
	a.Env.errands.note(dispatch{server: a.client.Name(), moves: a.traits.Moves, owner: a.run, goal: goal})
}

// goalChanged wakes the tree for this leaf's verdict, or for a motion that others may wait on.
func (a *Action[G, R, F]) goalChanged(goal *ros.ClientGoal[G, R, F]) {
	a.Env.goalChanged()
	if slices.Contains(a.superseded, goal) {
		a.supersededChanged(goal)
	} else if goal == nil || goal == a.goal && goal.Done() || a.traits.Moves && goal.Settled() {
		a.Env.Wake()
	}
}

// supersededChanged keeps updates from hiding how their predecessors ended; with a slow server
// one is always on its way. A goal that was merely preempted is aborted with no code.
func (a *Action[G, R, F]) supersededChanged(goal *ros.ClientGoal[G, R, F]) {
	switch goal.Status {
	case ros.GoalSucceeded:
		a.holdUpdates = true
	case ros.GoalAborted:
		if code, _ := a.diagnose(goal.Result); code != 0 {
			a.overtaken = goal
			a.Env.Wake()
		} else if a.heard && goal.Feedbacks == 0 {
			a.holdUpdates = true // Humble has no codes, but this one may have failed at its first cycle
		}
	}
}

// Halt cancels the run.
func (a *Action[G, R, F]) Halt(*bt.Node) {
	if a.run != 0 {
		a.withdraw()
		a.stopped()
	}
}

// Restart clears the error ports, so that no code outlives its goal.
func (a *Action[G, R, F]) Restart(*bt.Node) {
	a.verdict = bt.Idle
	a.setError(0, "")
}

func (a *Action[G, R, F]) withdraw() {
	a.cancelGoals()
	a.Env.errands.end(a)
	a.run, a.queued, a.cancelled, a.verdict = 0, false, false, bt.Idle
}

func (a *Action[G, R, F]) cancelGoals() {
	a.cancelSuperseded()
	if a.goal != nil {
		a.goal.Cancel()
	}
	a.goal, a.overtaken, a.holdUpdates, a.duringCancel = nil, nil, false, false
}

func (a *Action[G, R, F]) cancelSuperseded() {
	for _, goal := range a.superseded {
		goal.Cancel()
	}
	a.superseded = nil
}
