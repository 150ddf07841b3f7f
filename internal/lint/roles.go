package lint

import (
	"strings"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// unknown is the flow of a node that may do anything.
const unknown bt.Flow = 0

func flowOf(n *bt.Node) bt.Flow {
	// A program may declare a flow that does not suit its node's children.
	flow, children := n.Role().Flow, len(n.Children())
	if (flow >= bt.FlowSucceeding) != (children == 0) || flow == bt.FlowRecovery && children != 2 {
		return unknown
	}
	return flow
}

func isReactive(n *bt.Node) bool { return n.Role().Is(bt.Reacts) && flowOf(n) != bt.FlowChoice }

func isPipeline(n *bt.Node) bool { return n.Role().Is(bt.Overlaps) && flowOf(n) == bt.FlowSequence }

// traitsOf returns the zero Traits for a node that calls no server.
func traitsOf(n *bt.Node) kit.Traits {
	if client, ok := n.Behavior().(interface{ Traits() kit.Traits }); ok {
		return client.Traits()
	}
	return kit.Traits{}
}

// sendsGoal reports whether a node is RUNNING while an action server works.
func sendsGoal(n *bt.Node) bool {
	client, ok := n.Behavior().(kit.Client)
	if !ok || n.Role().Is(bt.Cancels) {
		return false
	}
	name, _ := client.Interface()
	return strings.Contains(name, "/action/")
}

// seconds is the length of a timer that has one.
func (l *linter) seconds(n *bt.Node) (float64, bool) {
	role := n.Role()
	length, known := l.number(n, role.Time)
	return length * role.Unit.Seconds(), known && length > 0 && !role.Is(bt.TimesLoss)
}
