package ros

import (
	"errors"
	"slices"
	"time"

	"btnav/msgs"
)

const (
	// watchPeriod is how often a client with goals under way looks after them.
	watchPeriod = 200 * time.Millisecond
	// trackedGoals bounds the abandoned goals remembered for a server that never answers.
	trackedGoals = 256
)

// ActionClient sends goals to an action server and follows each to its end. A goal that is
// given up on is cancelled by its id, however late the server turns out to have taken it.
//
// It does not subscribe to the status topic: results say all that is needed, and a server's
// status list can grow to thousands of entries.
type ActionClient[G, R, F any] struct {
	node      *Node
	name      string
	endpoints Group
	sendGoal  *Client[identified[G], acceptance]
	getResult *Client[identified[struct{}], outcome[R]]
	cancel    *Client[msgs.CancelGoalRequest, msgs.CancelGoalResponse]
	feedback  *Subscription
	watch     *Timer
	goals     []*ClientGoal[G, R, F]
	feedbacks int
}

// NewActionClient opens a client; the server need not exist yet.
func NewActionClient[G, R, F any](n *Node, kind msgs.Action[G, R, F], name string) (*ActionClient[G, R, F], error) {
	wire, err := newActionWire(n, kind, name)
	if err != nil {
		return nil, err
	}
	c := &ActionClient[G, R, F]{node: n, name: wire.name}
	c.watch = n.NewTimer(c.lookAfterGoals)
	Into(&c.endpoints, &c.sendGoal)(NewClient(n, wire.sendGoal, wire.endpoint("send_goal")))
	Into(&c.endpoints, &c.getResult)(NewClient(n, wire.getResult, wire.endpoint("get_result")))
	Into(&c.endpoints, &c.cancel)(NewClient(n, msgs.CancelGoalSrv, wire.endpoint("cancel_goal")))
	Into(&c.endpoints, &c.feedback)(Subscribe(n, wire.feedback, wire.endpoint("feedback"), DefaultQoS, Stream, c.receiveFeedback))
	if err := c.endpoints.Check(); err != nil {
		return nil, err
	}
	return c, nil
}

// Name is the resolved name of the action.
func (c *ActionClient[G, R, F]) Name() string { return c.name }

// Ready is nil when a goal could be sent, followed and cancelled, and otherwise says why not.
func (c *ActionClient[G, R, F]) Ready() error {
	if err := c.sendGoal.Ready(); err != nil {
		return err
	}
	if err := c.getResult.Ready(); err != nil {
		return err
	}
	return c.cancel.Ready()
}

// Send sends a goal under a new id.
func (c *ActionClient[G, R, F]) Send(request *G, options GoalOptions) *ClientGoal[G, R, F] {
	goal := c.track(c.node.newGoalID(), options)
	var err error
	if goal.acceptanceCall, err = c.sendGoal.Call(&identified[G]{id: goal.ID, body: *request}, goal.receiveAcceptance); err != nil {
		goal.end(err)
	}
	return goal
}

// Adopt follows a goal that was accepted before this client existed.
func (c *ActionClient[G, R, F]) Adopt(id msgs.UUID, options GoalOptions) *ClientGoal[G, R, F] {
	goal := c.track(id, options)
	goal.undiscovered = c.Ready() != nil
	goal.receiveAcceptance(&acceptance{accepted: true}, nil)
	return goal
}

func (c *ActionClient[G, R, F]) track(id msgs.UUID, options GoalOptions) *ClientGoal[G, R, F] {
	if len(c.goals) >= trackedGoals {
		c.goals[0].sendCancel()
		c.goals[0].end(errors.New("too many goals are unanswered"))
	}
	goal := &ClientGoal[G, R, F]{ID: id, client: c, options: options, sentAt: c.node.Steady()}
	goal.heard()
	c.goals = append(c.goals, goal)
	if !c.watch.Armed() {
		c.watch.Every(watchPeriod)
	}
	return goal
}

// CancelAll asks the server to cancel every goal that it has accepted by now, whoever sent it.
func (c *ActionClient[G, R, F]) CancelAll(answered func()) (CallID, error) {
	request := msgs.CancelGoalRequest{GoalInfo: msgs.GoalInfo{Stamp: c.node.Now()}}
	return c.cancel.Call(&request, func(*msgs.CancelGoalResponse, error) { answered() })
}

// ForgetCancelAll drops the answer to CancelAll, should it still come.
func (c *ActionClient[G, R, F]) ForgetCancelAll(call CallID) { c.cancel.Forget(call) }

// DrainFeedback brings every goal's Feedback up to date.
func (c *ActionClient[G, R, F]) DrainFeedback() { c.feedback.Drain() }

// Feedbacks counts the feedback heard for any goal: the server's sign of life.
func (c *ActionClient[G, R, F]) Feedbacks() int { return c.feedbacks }

// Idle reports whether no goal is under way or still owed a cancel.
func (c *ActionClient[G, R, F]) Idle() bool { return len(c.goals) == 0 }

// Close closes the client. Cancel its goals and let them settle first.
func (c *ActionClient[G, R, F]) Close() {
	c.watch.Stop()
	c.endpoints.Close()
	c.goals = nil
}

func (c *ActionClient[G, R, F]) receiveFeedback(message *identified[F]) {
	c.feedbacks++
	for _, goal := range c.goals {
		if goal.ID == message.id {
			// The swap hands the subscription the old value to decode into next.
			goal.Feedback, message.body = message.body, goal.Feedback
			goal.Feedbacks++
			goal.heard()
		}
	}
}

func (c *ActionClient[G, R, F]) lookAfterGoals() {
	if len(c.goals) == 0 {
		c.watch.Stop()
		return
	}
	c.DrainFeedback()
	present := c.Ready() == nil
	for _, goal := range slices.Clone(c.goals) {
		goal.lookAfter(present)
	}
}
