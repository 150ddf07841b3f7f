package sim

import (
	"slices"
	"time"

	"btnav/msgs"
)

const (
	// routeMargin is how far from the start and the goal the graph's first and last nodes lie.
	routeMargin  = 1.0
	routeSpacing = 2.0
	// nodeRadius is how near the robot must come to a node to have passed it.
	nodeRadius = 0.5
)

// findRoute has no graph of its own. It lays nodes along a plan, short of both its ends, so that
// a tree has a first and a last mile to plan as it would with a real graph.
func (s *Sim) findRoute(goal *msgs.ComputeRouteGoal) (route msgs.Route, path msgs.Path, err error) {
	if !goal.UsePoses {
		return route, path, fail(msgs.ComputeRouteNoValidGraph, "the simulator has no graph to look ids up in; set use_poses")
	}
	if err := s.plan(&path, plainPlanner, goal.UseStart, goal.Start, []msgs.PoseStamped{goal.Goal}, 0); err != nil {
		return route, path, fail(msgs.ComputeRouteNoValidRoute, "%v", err)
	}
	at := func(i int) msgs.Point { return path.Poses[i].Pose.Position }
	first, last := 0, len(path.Poses)-1
	for start, end := at(first), at(last); first+1 < last && min(at(first).DistanceXY(start), at(last).DistanceXY(end)) < routeMargin; {
		first, last = first+1, last-1
	}
	route.Header = path.Header
	for i := first; i <= last; i++ {
		id := uint16(len(route.Nodes))
		if id > 0 {
			previous := route.Nodes[id-1].Position
			if i < last && at(i).DistanceXY(previous) < routeSpacing {
				continue
			}
			route.Edges = append(route.Edges, msgs.RouteEdge{EdgeID: id, Start: previous, End: at(i)})
		}
		route.Nodes = append(route.Nodes, msgs.RouteNode{NodeID: id + 1, Position: at(i)})
	}
	path.Poses = slices.Clone(path.Poses[first : last+1])
	return route, path, nil
}

func (s *Sim) computeRoute(goal *msgs.ComputeRouteGoal) cycle[msgs.ComputeRouteResult, msgs.ComputeRouteFeedback] {
	return func(_ time.Duration, result *msgs.ComputeRouteResult, _ *msgs.ComputeRouteFeedback) (err error) {
		result.Route, result.Path, err = s.findRoute(goal)
		return err
	}
}

func (s *Sim) trackRoute(goal *msgs.ComputeAndTrackRouteGoal) cycle[msgs.ComputeAndTrackRouteResult, msgs.ComputeAndTrackRouteFeedback] {
	route, path, err := s.findRoute((*msgs.ComputeRouteGoal)(goal))
	passed := 0
	return func(elapsed time.Duration, result *msgs.ComputeAndTrackRouteResult, feedback *msgs.ComputeAndTrackRouteFeedback) error {
		robot, _ := s.latestPose()
		for passed < len(route.Nodes) && route.Nodes[passed].Position.DistanceXY(toMessage(robot).Position) <= nodeRadius {
			passed++
		}
		if result.ExecutionDuration = elapsed; passed == len(route.Nodes) {
			return err
		}
		id := uint16(passed)
		*feedback = msgs.ComputeAndTrackRouteFeedback{LastNodeID: id, NextNodeID: id + 1, CurrentEdgeID: id, Route: route, Path: path}
		return errBusy
	}
}
