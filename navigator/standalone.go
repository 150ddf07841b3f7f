package navigator

import (
	"cmp"
	"fmt"
	"slices"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// missionAction is the Goal.Action of a tree that runs by itself.
	missionAction        = "mission"
	missionTreeParameter = "mission_tree"
)

// standalone runs a tree with no client. Each run is a goal without poses, so all that holds for
// goals holds for it.
type standalone struct {
	kind    *goalKind // nil without a mission_tree
	goal    *goal     // the latest run
	waiting *ros.Timer
}

func (nav *Navigator) serveStandalone() {
	nav.standalone = standalone{}
	if nav.params.missionTree.Get() == "" {
		return
	}
	nav.standalone.kind = &goalKind{
		name: missionAction, defaultTree: nav.params.missionTree, unknownCode: msgs.NavigateToPoseUnknown,
		wantsFeedback: func() bool { return false },
	}
	nav.kinds = append(nav.kinds, nav.standalone.kind)
	nav.endpoints.Add(ros.Serve(nav.node, msgs.TriggerSrv, "~/start_mission", nav.startMission))
	nav.endpoints.Add(ros.Serve(nav.node, msgs.TriggerSrv, "~/stop_mission", nav.stopMission))
}

func (nav *Navigator) missionUnderWay() bool {
	g := nav.standalone.goal
	return g != nil && (nav.parked == g || nav.running != nil && nav.running.goal == g)
}

// startMission answers once the tree runs, or with the reason why it does not.
func (nav *Navigator) startMission(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
	s := &nav.standalone
	s.stopWaiting()
	switch {
	case !nav.active:
		reply(&msgs.TriggerResponse{Message: "the navigator is not active"})
	case nav.params.missionTree.Get() == "":
		reply(&msgs.TriggerResponse{Message: missionTreeParameter + " is empty"})
	case nav.missionUnderWay():
		reply(&msgs.TriggerResponse{Message: "the mission is running already"})
	default:
		g := &goal{Goal: Goal{ID: nav.node.NewUUID(), Action: missionAction}, kind: s.kind}
		g.finish = func(outcome Outcome) {
			reply(&msgs.TriggerResponse{Message: cmp.Or(outcome.Error, "stopped before it started")})
		}
		g.started = func() {
			g.finish = func(Outcome) {}
			reply(&msgs.TriggerResponse{Success: true, Message: "started"})
		}
		s.goal = g
		nav.receive(g)
	}
}

// stopMission answers once the robot has stopped.
func (nav *Navigator) stopMission(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
	if calledOff := nav.standalone.stopWaiting(); !nav.missionUnderWay() {
		reply(&msgs.TriggerResponse{Success: calledOff, Message: "no mission is running"})
		return
	}
	nav.cancel(nav.standalone.goal.ID)
	nav.replyWhenStopped("mission ended", reply)
}

// autostartMission waits for localization, which often comes after activation.
func (nav *Navigator) autostartMission() {
	s := &nav.standalone
	if s.kind == nil || !nav.params.missionAutostart.Get() {
		return
	}
	nav.node.Log.Info("The mission starts once the robot is localized and has no goal")
	s.waiting = nav.node.NewTimer(func() {
		if nav.env.Localization.Initialized() && nav.running == nil && nav.parked == nil {
			nav.startMission(nil, func(*msgs.TriggerResponse) {}) // a failure is logged as any goal's is
		}
	}).Every(idlePeriod)
}

// stopWaiting calls off an autostart, and reports whether one was due.
func (s *standalone) stopWaiting() bool {
	if s.waiting == nil {
		return false
	}
	s.waiting.Stop()
	s.waiting = nil
	return true
}

// checkSelfCalls refuses a mission that sends goals to this navigator, which runs one tree at a time.
func (nav *Navigator) checkSelfCalls(m *goalKind, tree *bt.Tree) error {
	if m.name != missionAction {
		return nil
	}
	for _, n := range tree.Nodes() {
		client, ok := n.Behavior().(interface{ Server() string })
		if ok && slices.ContainsFunc(nav.kinds, func(other *goalKind) bool { return other.server != "" && other.server == client.Server() }) {
			return &bt.Error{File: n.File(), Line: n.Line(), Msg: fmt.Sprintf("%s: %s is served by this navigator, which is busy while "+
				"it runs the mission. Plan and follow in a SubTree instead, or run the mission in a second navigator, "+
				"under another node name and with navigators set to [\"\"]", n.ID(), client.Server())}
		}
	}
	return nil
}
