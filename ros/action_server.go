package ros

import (
	"cmp"
	"slices"
	"time"

	"btnav/msgs"
)

const (
	// resultLifetime and keptResults bound how long, and for how many finished goals, a result
	// can be asked for.
	resultLifetime = 15 * time.Minute
	keptResults    = 2000
	// listedResults is how many finished goals the status topic shows.
	listedResults = 16
	// waitingClients is how many result requests one goal holds; the oldest gives way.
	waitingClients = 64
)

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
	node      *Node
	name      string
	handler   ActionHandler[G, R, F]
	endpoints Group
	feedback  *Publisher[identified[F]]
	status    *Publisher[msgs.GoalStatusArray]
	announce  *Timer

	goals       map[msgs.UUID]*ServerGoal[G, R, F]
	unfinished  []*ServerGoal[G, R, F]
	finished    []*ServerGoal[G, R, F]
	acceptances uint64
	outgoing    identified[F]
}

// ServerGoal is a goal that a server has accepted.
type ServerGoal[G, R, F any] struct {
	ID      msgs.UUID
	Request *G

	server     *ActionServer[G, R, F]
	order      uint64
	acceptedAt msgs.Time
	finishedAt time.Duration
	outcome    outcome[R]
	waiting    []func(*outcome[R])
}

// NewActionServer advertises an action.
func NewActionServer[G, R, F any](n *Node, kind msgs.Action[G, R, F], name string, handler ActionHandler[G, R, F]) (*ActionServer[G, R, F], error) {
	wire, err := newActionWire(n, kind, name)
	if err != nil {
		return nil, err
	}
	s := &ActionServer[G, R, F]{node: n, name: wire.name, handler: handler, goals: map[msgs.UUID]*ServerGoal[G, R, F]{}}
	s.announce = n.NewTimer(s.publishStatus)
	Into(&s.endpoints, &s.feedback)(NewPublisher(n, wire.feedback, wire.endpoint("feedback"), DefaultQoS))
	Into(&s.endpoints, &s.status)(NewPublisher(n, msgs.GoalStatusArrayMsg, wire.endpoint("status"), LatchedQoS))
	s.endpoints.Add(Serve(n, wire.sendGoal, wire.endpoint("send_goal"), s.receiveGoal))
	s.endpoints.Add(Serve(n, wire.getResult, wire.endpoint("get_result"), s.receiveResultRequest))
	s.endpoints.Add(Serve(n, msgs.CancelGoalSrv, wire.endpoint("cancel_goal"), s.receiveCancel))
	if err := s.endpoints.Check(); err != nil {
		return nil, err
	}
	return s, nil
}

// Name is the resolved name of the action.
func (s *ActionServer[G, R, F]) Name() string { return s.name }

// WantsFeedback reports whether anyone would receive feedback.
func (s *ActionServer[G, R, F]) WantsFeedback() bool { return s.feedback.Matched() }

// Submit takes a goal from within this node, as if a client had sent it.
func (s *ActionServer[G, R, F]) Submit(request G) {
	s.receiveGoal(&identified[G]{id: s.node.NewUUID(), body: request}, func(*acceptance) {})
}

// Close withdraws the action. Goals that are not finished get no result.
func (s *ActionServer[G, R, F]) Close() {
	if s.announce.Armed() {
		s.announce.Stop()
		s.publishStatus()
	}
	s.endpoints.Close()
	s.goals = nil
}

func (s *ActionServer[G, R, F]) closed() bool { return s.goals == nil }

func (s *ActionServer[G, R, F]) receiveGoal(request *identified[G], reply func(*acceptance)) {
	decide := func(accepted bool) {
		if !accepted || s.closed() || s.goals[request.id] != nil {
			reply(&acceptance{})
			return
		}
		s.acceptances++
		goal := &ServerGoal[G, R, F]{ID: request.id, Request: &request.body, server: s, order: s.acceptances, acceptedAt: s.node.Now()}
		goal.outcome.status = GoalExecuting
		s.goals[goal.ID] = goal
		s.unfinished = append(s.unfinished, goal)
		reply(&acceptance{accepted: true, stamp: goal.acceptedAt})
		s.handler.Start(goal)
		s.statusChanged()
	}
	if s.handler.Accept == nil {
		decide(true)
	} else {
		s.handler.Accept(&request.body, decide)
	}
}

func (s *ActionServer[G, R, F]) receiveResultRequest(request *identified[struct{}], reply func(*outcome[R])) {
	switch goal := s.goals[request.id]; {
	case goal == nil:
		reply(&outcome[R]{})
	case goal.Status().Final():
		reply(&goal.outcome)
	default:
		goal.waiting = append(lastOf(goal.waiting, waitingClients-1), reply)
	}
}

func (s *ActionServer[G, R, F]) receiveCancel(request *msgs.CancelGoalRequest, reply func(*msgs.CancelGoalResponse)) {
	id, stamp := request.GoalInfo.GoalID, request.GoalInfo.Stamp
	everything := id == msgs.UUID{} && stamp == 0
	var response msgs.CancelGoalResponse
	var chosen []*ServerGoal[G, R, F]
	for _, goal := range s.unfinished {
		if goal.Status() != GoalCanceling && (everything || goal.ID == id || stamp != 0 && goal.acceptedAt <= stamp) {
			goal.outcome.status = GoalCanceling
			chosen = append(chosen, goal)
			response.GoalsCanceling = append(response.GoalsCanceling, goal.info())
		}
	}
	if len(chosen) == 0 && !everything && stamp == 0 {
		response.ReturnCode = cancelTooLate
		if s.goals[id] == nil {
			response.ReturnCode = cancelUnknown
		}
	}
	reply(&response)
	for _, goal := range chosen {
		if s.handler.Cancel != nil && !goal.Status().Final() {
			s.handler.Cancel(goal)
		}
		s.statusChanged()
	}
}

// statusChanged lets the changes of one step go out as one message, after the urgent work.
func (s *ActionServer[G, R, F]) statusChanged() {
	if !s.announce.Armed() && !s.closed() {
		s.announce.After(0)
	}
}

// publishStatus lists goals in order of acceptance: RViz reads the last entry.
func (s *ActionServer[G, R, F]) publishStatus() {
	listed := slices.Concat(lastOf(s.finished, listedResults), s.unfinished)
	slices.SortFunc(listed, func(a, b *ServerGoal[G, R, F]) int { return cmp.Compare(a.order, b.order) })
	statuses := make([]msgs.GoalStatus, len(listed))
	for i, goal := range listed {
		statuses[i] = msgs.GoalStatus{GoalInfo: goal.info(), Status: int8(goal.Status())}
	}
	s.status.Publish(&msgs.GoalStatusArray{StatusList: statuses})
}

func (s *ActionServer[G, R, F]) retire(goal *ServerGoal[G, R, F]) {
	goal.finishedAt = s.node.Steady()
	s.unfinished = without(s.unfinished, goal)
	// The record that stays holds no request, which may be a long path.
	record := *goal
	record.Request = nil
	s.goals[goal.ID] = &record
	s.finished = append(s.finished, &record)
	for len(s.finished) > cmp.Or(s.handler.KeptResults, keptResults) || goal.finishedAt-s.finished[0].finishedAt > resultLifetime {
		delete(s.goals, s.finished[0].ID)
		s.finished[0], s.finished = nil, s.finished[1:]
	}
	s.statusChanged()
}

// Status is the goal's present state.
func (g *ServerGoal[G, R, F]) Status() GoalStatus { return g.outcome.status }

// Feedback reports progress.
func (g *ServerGoal[G, R, F]) Feedback(feedback *F) {
	if s := g.server; !s.closed() {
		s.outgoing.id, s.outgoing.body = g.ID, *feedback
		s.feedback.Publish(&s.outgoing)
	}
}

// Finish ends the goal with a final status. Only the first call counts.
func (g *ServerGoal[G, R, F]) Finish(status GoalStatus, result R) {
	if g.Status().Final() {
		return
	}
	g.outcome = outcome[R]{status: status, result: result}
	for _, reply := range g.waiting {
		reply(&g.outcome)
	}
	g.waiting = nil
	if !g.server.closed() {
		g.server.retire(g)
	}
}

func (g *ServerGoal[G, R, F]) info() msgs.GoalInfo {
	return msgs.GoalInfo{GoalID: g.ID, Stamp: g.acceptedAt}
}

func lastOf[T any](list []T, count int) []T { return list[max(0, len(list)-count):] }

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
