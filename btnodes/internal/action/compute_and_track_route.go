package action

import (
	"slices"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

func init() {
	addAs(plans, "ComputeAndTrackRoute", "Finds a route and reports the robot's progress along it. Something else must drive. "+
		"Unlike Nav2's, it does not ignore a goal that is given without use_poses.", func() *trackRoute {
		node := &trackRoute{}
		node.Action = kit.NewAction(msgs.ComputeAndTrackRouteAction, kit.Traits{
			Server: "compute_and_track_route", Updates: true,
			TimeoutCode: msgs.ComputeAndTrackRouteTimeout, UnknownCode: msgs.ComputeAndTrackRouteUnknown,
		})
		return node
	})
}

type trackRoute struct {
	router[msgs.ComputeAndTrackRouteGoal, msgs.ComputeAndTrackRouteResult, msgs.ComputeAndTrackRouteFeedback]
	Duration bt.Out[float64] `port:"execution_duration,execution_time" help:"Seconds the route took"`
	LastNode bt.Out[uint16]  `port:"last_node_id" help:"The graph node last passed"`
	NextNode bt.Out[uint16]  `port:"next_node_id" help:"The graph node ahead"`
	Edge     bt.Out[uint16]  `port:"current_edge_id" help:"The edge between them"`
	Rerouted bt.Out[bool]    `port:"rerouted" help:"Whether the server has just changed the route"`

	delivered *msgs.Path
}

func (t *trackRoute) Request(goal *msgs.ComputeAndTrackRouteGoal) error {
	return t.read((*msgs.ComputeRouteGoal)(goal))
}

func (t *trackRoute) Sending() { t.delivered = nil }

// Feedback copies what it keeps, since the message is decoded into again.
func (t *trackRoute) Feedback(feedback *msgs.ComputeAndTrackRouteFeedback) {
	t.report(feedback)
	if paths.SamePath(t.delivered, &feedback.Path) {
		return
	}
	route := feedback.Route
	route.Nodes, route.Edges = slices.Clone(route.Nodes), slices.Clone(route.Edges)
	t.delivered = &msgs.Path{Header: feedback.Path.Header, Poses: slices.Clone(feedback.Path.Poses)}
	t.deliverRoute(&route, t.delivered)
}

func (t *trackRoute) report(feedback *msgs.ComputeAndTrackRouteFeedback) {
	kit.Update(&t.LastNode, feedback.LastNodeID)
	kit.Update(&t.NextNode, feedback.NextNodeID)
	kit.Update(&t.Edge, feedback.CurrentEdgeID)
	kit.Update(&t.Rerouted, feedback.Rerouted)
}

func (t *trackRoute) Succeeded(result *msgs.ComputeAndTrackRouteResult) bt.Status {
	t.Stopped()
	t.Duration.Set(result.ExecutionDuration.Seconds())
	return bt.Success
}

func (t *trackRoute) Stopped() {
	t.router.Stopped()
	t.report(&msgs.ComputeAndTrackRouteFeedback{})
	t.Duration.Set(0)
}
