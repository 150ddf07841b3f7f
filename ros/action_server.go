package ros

import "btnav/msgs"

// ActionHandler is what an action server does with goals.
type ActionHandler[G, R, F any] struct {
	// Accept decides whether to take a goal; nil takes all. It calls decide once, now or later.
	Accept func(request *G, decide func(accepted bool))
	// Start is called for an accepted goal, which must be finished some time.
	Start func(*ServerGoal[G, R, F])
	// Cancel, if set, is called once when a client cancels an unfinished goal.
	Cancel func(*ServerGoal[G, R, F])
	// KeptResults, if set, replaces the default of 2,000, for a server whose results are large.
	KeptResults int
}

// ActionServer serves an action.
type ActionServer[G, R, F any] struct {
	serverCore
	kind    msgs.Action[G, R, F]
	handler ActionHandler[G, R, F]
}

// NewActionServer advertises an action.
func NewActionServer[G, R, F any](n *Node, kind msgs.Action[G, R, F], name string, handler ActionHandler[G, R, F]) (*ActionServer[G, R, F], error) {
	s := &ActionServer[G, R, F]{kind: kind, handler: handler}
	s.keptResults, s.noResult = handler.KeptResults, func(e *msgs.Encoder) { s.kind.Result.Encode(e, new(R)) }
	err := s.open(n, kind.Name, name, func(d *msgs.Decoder) goalHandler {
		goal := &ServerGoal[G, R, F]{Request: new(G), server: s}
		s.kind.Goal.Decode(d, goal.Request)
		return goal
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Submit takes a goal from within this node, as if a client had sent it.
func (s *ActionServer[G, R, F]) Submit(request G) {
	s.receiveGoal(s.node.NewUUID(), &ServerGoal[G, R, F]{Request: &request, server: s}, func(writing) {})
}

// ServerGoal is a goal that a server has accepted. It has an ID and a Status.
type ServerGoal[G, R, F any] struct {
	*goalRecord
	Request *G

	server *ActionServer[G, R, F]
}

// Feedback reports progress.
func (g *ServerGoal[G, R, F]) Feedback(feedback *F) {
	g.report(func(e *msgs.Encoder) { g.server.kind.Feedback.Encode(e, feedback) })
}

// Finish ends the goal with a final status. Only the first call counts.
func (g *ServerGoal[G, R, F]) Finish(status GoalStatus, result R) {
	encode := g.server.kind.Result.Encode // the result is kept for long, and must not keep g
	g.finish(status, func(e *msgs.Encoder) { encode(e, &result) })
}

func (g *ServerGoal[G, R, F]) consider(decide func(accepted bool)) {
	if accept := g.server.handler.Accept; accept != nil {
		accept(g.Request, decide)
	} else {
		decide(true)
	}
}

func (g *ServerGoal[G, R, F]) start(record *goalRecord) {
	g.goalRecord = record
	g.server.handler.Start(g)
}

func (g *ServerGoal[G, R, F]) cancel() {
	if cancel := g.server.handler.Cancel; cancel != nil {
		cancel(g)
	}
}
