package ros

import "btnav/msgs"

// ActionClient sends goals to an action server and follows each to its end.
type ActionClient[G, R, F any] struct {
	*ActionLink
	Kind *msgs.Action[G, R, F]
}

// NewActionClient opens a client; the server need not exist yet.
func NewActionClient[G, R, F any](n *Node, kind msgs.Action[G, R, F], name string) (*ActionClient[G, R, F], error) {
	link, err := NewActionLink(n, kind.Name, name, ServiceQoS)
	if err != nil {
		return nil, err
	}
	return &ActionClient[G, R, F]{ActionLink: link, Kind: &kind}, nil
}

// Send sends a goal under a new id.
func (c ActionClient[G, R, F]) Send(request *G, options GoalOptions) *ClientGoal[G, R, F] {
	goal := &ClientGoal[G, R, F]{kind: c.Kind}
	goal.options, goal.contents = options, goal
	c.send(&goal.TrackedGoal, func(e *msgs.Encoder) { c.Kind.Goal.Encode(e, request) })
	return goal
}

// ClientGoal is a goal that a client has sent.
type ClientGoal[G, R, F any] struct {
	TrackedGoal
	// Result comes with a final Status.
	Result *R
	// Feedback is the latest of Feedbacks messages.
	Feedback F

	kind         *msgs.Action[G, R, F]
	nextResult   R
	nextFeedback F
}

// goalContents takes in a goal's messages. What was read is kept only if it had no fault.
type goalContents interface {
	readResult(*msgs.Decoder)
	keepResult()
	readFeedback(*msgs.Decoder)
	keepFeedback()
}

func (g *ClientGoal[G, R, F]) readResult(d *msgs.Decoder) { g.kind.Result.Decode(d, &g.nextResult) }
func (g *ClientGoal[G, R, F]) keepResult()                { g.Result = &g.nextResult }
func (g *ClientGoal[G, R, F]) readFeedback(d *msgs.Decoder) {
	g.kind.Feedback.Decode(d, &g.nextFeedback)
}

// keepFeedback swaps, so that the old value's slices are decoded into next.
func (g *ClientGoal[G, R, F]) keepFeedback() { g.Feedback, g.nextFeedback = g.nextFeedback, g.Feedback }

// unread are the contents of a goal that only has to end.
type unread struct{}

func (unread) readResult(*msgs.Decoder)   {}
func (unread) keepResult()                {}
func (unread) readFeedback(*msgs.Decoder) {}
func (unread) keepFeedback()              {}
