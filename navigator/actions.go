package navigator

import (
	"cmp"
	"fmt"
	"strings"

	"btnav/config"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

const (
	toPoseAction       = "navigate_to_pose"
	throughPosesAction = "navigate_through_poses"
)

// goalKind is one of the actions that the navigator serves, or its mission, with the trees that it has run.
type goalKind struct {
	name        string
	server      string // the action's resolved name
	defaultTree *params.Param[string]
	builtinTree string
	// unknownCode is the first of the action's own error codes.
	unknownCode   uint16
	wantsFeedback func() bool

	trees []*loadedTree // the most recently used last
	last  *loadedTree   // whose blackboard the next tree inherits
}

// The actions' own error codes, counted from unknownCode.
const (
	unknownError = 0
	treeError    = msgs.NavigateToPoseFailedToLoadBehaviorTree - msgs.NavigateToPoseUnknown
	frameError   = msgs.NavigateToPoseTFError - msgs.NavigateToPoseUnknown
)

func (m *goalKind) failure(kind uint16, err error) Outcome {
	return Outcome{Status: ros.GoalAborted, ErrorCode: m.unknownCode + kind, Error: err.Error()}
}

// openActions serves the listed actions. As in Nav2, the plugin decides which one an entry means.
func (nav *Navigator) openActions() {
	var toPose, throughPoses bool
	for _, name := range nav.params.navigators.Get() {
		plugin := cmp.Or(nav.textParameter(name+".plugin"), name)
		switch {
		case plugin == toPoseAction || strings.HasSuffix(plugin, "NavigateToPoseNavigator"):
			toPose = true
		case plugin == throughPosesAction || strings.HasSuffix(plugin, "NavigateThroughPosesNavigator"):
			throughPoses = true
		case name != "": // a parameter file has no other way to write an empty list
			nav.node.Log.Warn(fmt.Sprintf("navigators: %s is not served, since %s is a C++ plugin", name, plugin))
		}
	}
	if toPose {
		nav.serveToPose()
	}
	if throughPoses {
		nav.serveThroughPoses()
	}
}

func (nav *Navigator) textParameter(name string) string {
	value, _ := nav.store.Lookup(name)
	text, _ := value.Str()
	return text
}

// translation converts between an action's messages and the navigator's own terms.
type translation[G, R, F any] struct {
	goal     func(*G) (poses []msgs.PoseStamped, tree string)
	feedback func(*msgs.NavigateThroughPosesFeedback, *F)
	result   func(Outcome) R
}

func serve[G, R, F any](nav *Navigator, m *goalKind, kind msgs.Action[G, R, F], translate translation[G, R, F]) *ros.ActionServer[G, R, F] {
	var feedback F
	server, err := ros.NewActionServer(nav.node, kind, m.name, ros.ActionHandler[G, R, F]{
		Accept: func(_ *G, decide func(bool)) {
			if !nav.active {
				nav.node.Log.Warn(fmt.Sprintf("Rejected a %s goal: the navigator is not active", m.name))
			}
			decide(nav.active)
		},
		Start: func(handle *ros.ServerGoal[G, R, F]) {
			g := &goal{Goal: Goal{ID: handle.ID, Action: m.name}, kind: m}
			g.Poses, g.Tree = translate.goal(handle.Request)
			g.finish = func(outcome Outcome) { handle.Finish(outcome.Status, translate.result(outcome)) }
			g.report = func(progress *msgs.NavigateThroughPosesFeedback) {
				translate.feedback(progress, &feedback)
				handle.Feedback(&feedback)
			}
			nav.receive(g)
		},
		Cancel: func(handle *ros.ServerGoal[G, R, F]) { nav.cancel(handle.ID) },
	})
	nav.endpoints.Add(server, err)
	if err == nil {
		m.server, m.wantsFeedback = server.Name(), server.WantsFeedback
	}
	nav.kinds = append(nav.kinds, m)
	return server
}

func (nav *Navigator) toPoseKind() *goalKind {
	return &goalKind{name: toPoseAction, defaultTree: nav.params.toPoseTree, builtinTree: config.NavigateToPose, unknownCode: msgs.NavigateToPoseUnknown}
}

func (nav *Navigator) serveToPose() {
	m := nav.toPoseKind()
	server := serve(nav, m, msgs.NavigateToPoseAction, translation[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]{
		goal: func(g *msgs.NavigateToPoseGoal) ([]msgs.PoseStamped, string) {
			return []msgs.PoseStamped{g.Pose}, g.BehaviorTree
		},
		feedback: func(p *msgs.NavigateThroughPosesFeedback, f *msgs.NavigateToPoseFeedback) {
			*f = msgs.NavigateToPoseFeedback{
				CurrentPose: p.CurrentPose, NavigationTime: p.NavigationTime, EstimatedTimeRemaining: p.EstimatedTimeRemaining,
				NumberOfRecoveries: p.NumberOfRecoveries, DistanceRemaining: p.DistanceRemaining,
				PositionTrackingError: p.PositionTrackingError, HeadingTrackingError: p.HeadingTrackingError,
			}
		},
		result: func(o Outcome) msgs.NavigateToPoseResult {
			return msgs.NavigateToPoseResult{ErrorCode: o.ErrorCode, ErrorMsg: o.Error}
		},
	})
	nav.endpoints.Add(ros.Subscribe(nav.node, msgs.PoseStampedMsg, "goal_pose", ros.DefaultQoS, ros.Prompt,
		func(pose *msgs.PoseStamped) { server.Submit(msgs.NavigateToPoseGoal{Pose: *pose}) }))
}

func (nav *Navigator) serveThroughPoses() {
	m := &goalKind{name: throughPosesAction, defaultTree: nav.params.throughPosesTree, builtinTree: config.NavigateThroughPoses, unknownCode: msgs.NavigateThroughPosesUnknown}
	serve(nav, m, msgs.NavigateThroughPosesAction, translation[msgs.NavigateThroughPosesGoal, msgs.NavigateThroughPosesResult, msgs.NavigateThroughPosesFeedback]{
		goal: func(g *msgs.NavigateThroughPosesGoal) ([]msgs.PoseStamped, string) {
			return g.Poses.Goals, g.BehaviorTree
		},
		feedback: func(p, f *msgs.NavigateThroughPosesFeedback) { *f = *p },
		result: func(o Outcome) msgs.NavigateThroughPosesResult {
			return msgs.NavigateThroughPosesResult{ErrorCode: o.ErrorCode, ErrorMsg: o.Error, WaypointStatuses: o.Waypoints}
		},
	})
}
