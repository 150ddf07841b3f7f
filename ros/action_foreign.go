package ros

import "btnav/msgs"

// NewGoalID returns an id for a goal that another process sends on this node's behalf.
func (n *Node) NewGoalID() msgs.UUID { return n.newGoalID() }

// Watch follows such a goal, from the moment that it is sent, and reads only its status.
func (c *ActionLink) Watch(id msgs.UUID, changed func()) *TrackedGoal {
	goal := &TrackedGoal{options: GoalOptions{Changed: changed}, contents: unread{}, foreign: true}
	c.track(goal, id)
	goal.undiscovered = c.Ready() != nil
	return goal
}

// Answered passes on the server's answer to a watched goal, which only its sender hears.
func (g *TrackedGoal) Answered(accepted bool) {
	if !g.accepted && !g.over {
		g.receiveAcceptance(accepted, nil)
	}
}
