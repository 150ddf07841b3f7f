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

// serverCore is the part of an ActionServer that is the same for every type.
type serverCore struct {
	node        *Node
	name        string
	keptResults int
	noResult    writing // for a goal that it does not know
	endpoints   Group
	feedback    *outlet
	status      *Publisher[msgs.GoalStatusArray]
	announce    *Timer

	goals                map[msgs.UUID]*goalRecord
	unfinished, finished []*goalRecord
	acceptances          uint64
}

// goalHandler puts one goal, with its request, before the ActionHandler.
type goalHandler interface {
	consider(decide func(accepted bool))
	start(*goalRecord)
	cancel()
}

// goalRecord is the part of a ServerGoal that is the same for every type.
type goalRecord struct {
	ID msgs.UUID

	core       *serverCore
	handler    goalHandler // nil once it is finished: the request may be a long path
	order      uint64
	acceptedAt msgs.Time
	finishedAt time.Duration
	status     GoalStatus
	result     writing
	waiting    []func(writing)
}

func (s *serverCore) open(n *Node, typeName, name string, readGoal func(*msgs.Decoder) goalHandler) (err error) {
	if s.name, err = n.Resolve(name, AnyName); err != nil {
		return err
	}
	s.node, s.goals, s.announce = n, map[msgs.UUID]*goalRecord{}, n.NewTimer(s.publishStatus)
	Into(&s.endpoints, &s.feedback)(n.advertise(typeName+feedbackType, actionEndpoint(s.name, "feedback"), DefaultQoS))
	Into(&s.endpoints, &s.status)(NewPublisher(n, msgs.GoalStatusArrayMsg, actionEndpoint(s.name, "status"), LatchedQoS))
	s.endpoints.Add(n.serve(typeName+sendGoalType, actionEndpoint(s.name, "send_goal"), func(d *msgs.Decoder) answering {
		id, handler := readGoalID(d), readGoal(d)
		return func(reply func(writing)) { s.receiveGoal(id, handler, reply) }
	}))
	s.endpoints.Add(n.serve(typeName+getResultType, actionEndpoint(s.name, "get_result"), func(d *msgs.Decoder) answering {
		id := readGoalID(d)
		return func(reply func(writing)) { s.receiveResultRequest(id, reply) }
	}))
	s.endpoints.Add(Serve(n, msgs.CancelGoalSrv, actionEndpoint(s.name, "cancel_goal"), s.receiveCancel))
	return s.endpoints.Check()
}

// Name is the resolved name of the action.
func (s *serverCore) Name() string { return s.name }

// WantsFeedback reports whether anyone would receive feedback.
func (s *serverCore) WantsFeedback() bool { return s.feedback.Matched() }

// Close withdraws the action. Goals that are not finished get no result.
func (s *serverCore) Close() {
	if s.announce.Armed() {
		s.announce.Stop()
		s.publishStatus()
	}
	s.endpoints.Close()
	s.goals = nil
}

func (s *serverCore) closed() bool { return s.goals == nil }

func (s *serverCore) receiveGoal(id msgs.UUID, handler goalHandler, reply func(writing)) {
	handler.consider(func(accepted bool) {
		if !accepted || s.closed() || s.goals[id] != nil {
			reply(new(acceptance).write)
			return
		}
		s.acceptances++
		goal := &goalRecord{ID: id, core: s, handler: handler, order: s.acceptances, acceptedAt: s.node.Now(), status: GoalExecuting}
		s.goals[id] = goal
		s.unfinished = append(s.unfinished, goal)
		reply((&acceptance{accepted: true, stamp: goal.acceptedAt}).write)
		handler.start(goal)
		s.statusChanged()
	})
}

func (s *serverCore) receiveResultRequest(id msgs.UUID, reply func(writing)) {
	switch goal := s.goals[id]; {
	case goal == nil:
		reply((&goalRecord{result: s.noResult}).writeOutcome)
	case goal.Status().Final():
		reply(goal.writeOutcome)
	default:
		goal.waiting = append(lastOf(goal.waiting, waitingClients-1), reply)
	}
}

func (s *serverCore) receiveCancel(request *msgs.CancelGoalRequest, reply func(*msgs.CancelGoalResponse)) {
	id, stamp := request.GoalInfo.GoalID, request.GoalInfo.Stamp
	everything := id == msgs.UUID{} && stamp == 0
	var response msgs.CancelGoalResponse
	var chosen []*goalRecord
	for _, goal := range s.unfinished {
		if goal.Status() != GoalCanceling && (everything || goal.ID == id || stamp != 0 && goal.acceptedAt <= stamp) {
			goal.status = GoalCanceling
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
		if !goal.Status().Final() {
			goal.handler.cancel()
		}
		s.statusChanged()
	}
}

// statusChanged lets the changes of one step go out as one message, after the urgent work.
func (s *serverCore) statusChanged() {
	if !s.announce.Armed() && !s.closed() {
		s.announce.After(0)
	}
}

// publishStatus lists goals in order of acceptance: RViz reads the last entry.
func (s *serverCore) publishStatus() {
	listed := slices.Concat(lastOf(s.finished, listedResults), s.unfinished)
	slices.SortFunc(listed, func(a, b *goalRecord) int { return cmp.Compare(a.order, b.order) })
	statuses := make([]msgs.GoalStatus, len(listed))
	for i, goal := range listed {
		statuses[i] = msgs.GoalStatus{GoalInfo: goal.info(), Status: int8(goal.Status())}
	}
	s.status.Publish(&msgs.GoalStatusArray{StatusList: statuses})
}

func (s *serverCore) retire(goal *goalRecord) {
	goal.finishedAt = s.node.Steady()
	s.unfinished = without(s.unfinished, goal)
	s.finished = append(s.finished, goal)
	for len(s.finished) > cmp.Or(s.keptResults, keptResults) || goal.finishedAt-s.finished[0].finishedAt > resultLifetime {
		delete(s.goals, s.finished[0].ID)
		s.finished[0], s.finished = nil, s.finished[1:]
	}
	s.statusChanged()
}

// Status is the goal's present state.
func (g *goalRecord) Status() GoalStatus { return g.status }

func (g *goalRecord) report(writeFeedback writing) {
	if !g.core.closed() {
		g.core.feedback.publish(func(e *msgs.Encoder) {
			e.Raw(g.ID[:])
			writeFeedback(e)
		})
	}
}

func (g *goalRecord) finish(status GoalStatus, result writing) {
	if g.Status().Final() {
		return
	}
	g.status, g.result, g.handler = status, result, nil
	for _, reply := range g.waiting {
		reply(g.writeOutcome)
	}
	g.waiting = nil
	if !g.core.closed() {
		g.core.retire(g)
	}
}

func (g *goalRecord) writeOutcome(e *msgs.Encoder) {
	e.Int8(int8(g.status))
	g.result(e)
}

func (g *goalRecord) info() msgs.GoalInfo {
	return msgs.GoalInfo{GoalID: g.ID, Stamp: g.acceptedAt}
}

func lastOf[T any](list []T, count int) []T { return list[max(0, len(list)-count):] }

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
