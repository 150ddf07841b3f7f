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

// feedbackQoS spares acknowledging messages of which only the latest counts.
var feedbackQoS = QoS{Depth: DefaultQoS.Depth, BestEffort: true}

// ActionLink is the part of an ActionClient that is the same for every type. Several may share
// one. It follows each goal to its end, and a goal that is given up on is cancelled by its id,
// however late the server turns out to have taken it.
//
// It does not subscribe to the status topic: results say all that is needed, and a server's
// status list can grow to thousands of entries.
type ActionLink struct {
	node                *Node
	name                string
	endpoints           Group
	sendGoal, getResult *ServiceLink
	cancel              *Client[msgs.CancelGoalRequest, msgs.CancelGoalResponse]
	feedback            *Subscription
	watch               *Timer
	goals               []*TrackedGoal
	feedbacks           int
	addressee           *TrackedGoal // of the feedback being read; nil if it is not ours
}

// NewActionLink opens the client end of an action; the server need not exist yet.
func NewActionLink(n *Node, typeName, name string, goals QoS) (*ActionLink, error) {
	name, err := n.Resolve(name, AnyName)
	if err != nil {
		return nil, err
	}
	c := &ActionLink{node: n, name: name}
	c.watch = n.NewTimer(c.lookAfterGoals)
	Into(&c.endpoints, &c.sendGoal)(NewServiceLink(n, typeName+sendGoalType, actionEndpoint(name, "send_goal"), goals))
	Into(&c.endpoints, &c.getResult)(NewServiceLink(n, typeName+getResultType, actionEndpoint(name, "get_result"), ServiceQoS))
	Into(&c.endpoints, &c.cancel)(NewClient(n, msgs.CancelGoalSrv, actionEndpoint(name, "cancel_goal")))
	Into(&c.endpoints, &c.feedback)(n.subscribe(typeName+feedbackType, actionEndpoint(name, "feedback"), feedbackQoS, Stream, c.readFeedback, c.receiveFeedback))
	if err := c.endpoints.Check(); err != nil {
		return nil, err
	}
	return c, nil
}

// Name is the resolved name of the action.
func (c *ActionLink) Name() string { return c.name }

// Ready is nil when a goal could be sent, followed and cancelled, and otherwise says why not.
func (c *ActionLink) Ready() error {
	if err := c.sendGoal.Ready(); err != nil {
		return err
	}
	if err := c.getResult.Ready(); err != nil {
		return err
	}
	return c.cancel.Ready()
}

func (c *ActionLink) send(goal *TrackedGoal, writeRequest writing) {
	c.track(goal, c.node.newGoalID())
	var answer acceptance
	var err error
	goal.acceptanceCall, err = c.sendGoal.call(func(e *msgs.Encoder) {
		goal.writeID(e)
		writeRequest(e)
	}, answer.read, func(err error) { goal.receiveAcceptance(answer.accepted, err) })
	if err != nil {
		goal.end(err)
	}
}

// Adopt follows a goal that was accepted before this link existed, and reads only its status.
func (c *ActionLink) Adopt(id msgs.UUID, options GoalOptions) *TrackedGoal {
	goal := &TrackedGoal{options: options, contents: unread{}}
	c.track(goal, id)
	goal.undiscovered = c.Ready() != nil
	goal.receiveAcceptance(true, nil)
	return goal
}

func (c *ActionLink) track(goal *TrackedGoal, id msgs.UUID) {
	if len(c.goals) >= trackedGoals {
		c.goals[0].sendCancel()
		c.goals[0].end(errors.New("too many goals are unanswered"))
	}
	goal.ID, goal.client, goal.sentAt = id, c, c.node.Steady()
	goal.heard()
	c.goals = append(c.goals, goal)
	if !c.watch.Armed() {
		c.watch.Every(watchPeriod)
	}
}

// CancelAll asks the server to cancel every goal that it has accepted by now, whoever sent it.
func (c *ActionLink) CancelAll(answered func()) (CallID, error) {
	request := msgs.CancelGoalRequest{GoalInfo: msgs.GoalInfo{Stamp: c.node.Now()}}
	return c.cancel.Call(&request, func(*msgs.CancelGoalResponse, error) { answered() })
}

// ForgetCancelAll drops the answer to CancelAll, should it still come.
func (c *ActionLink) ForgetCancelAll(call CallID) { c.cancel.Forget(call) }

// DrainFeedback brings every goal's Feedback up to date.
func (c *ActionLink) DrainFeedback() { c.feedback.Drain() }

// Feedbacks counts the feedback heard for any goal: the server's sign of life.
func (c *ActionLink) Feedbacks() int { return c.feedbacks }

// Idle reports whether no goal is under way or still owed a cancel.
func (c *ActionLink) Idle() bool { return len(c.goals) == 0 }

// Close closes the client. Cancel its goals and let them settle first.
func (c *ActionLink) Close() {
	c.watch.Stop()
	c.endpoints.Close()
	c.goals = nil
}

func (c *ActionLink) readFeedback(d *msgs.Decoder) {
	id := readGoalID(d)
	c.addressee = nil
	if i := slices.IndexFunc(c.goals, func(goal *TrackedGoal) bool { return goal.ID == id }); i >= 0 {
		c.addressee = c.goals[i]
		c.addressee.contents.readFeedback(d)
	}
}

func (c *ActionLink) receiveFeedback() {
	c.feedbacks++
	if goal := c.addressee; goal != nil {
		c.addressee = nil
		goal.contents.keepFeedback()
		goal.Feedbacks++
		goal.heard()
	}
}

func (c *ActionLink) lookAfterGoals() {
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
