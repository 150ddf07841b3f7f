package action

import (
	"cmp"
	"errors"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/msgs"
)

func init() {
	add("ExtractRouteNodesAsGoals", "Turns the nodes of a route into a list of goals.", func() *extractRouteNodes { return &extractRouteNodes{} })
}

type extractRouteNodes struct {
	derived[msgs.Goals]
	Route bt.In[*msgs.Route] `port:"route" help:"The route"`
	Goals bt.Out[msgs.Goals] `port:"goals" help:"The positions of its nodes"`
}

func (e *extractRouteNodes) Tick(n *bt.Node) bt.Status {
	return e.tick(n, &e.Goals, e.derive, part.UpdateGoals)
}

func (e *extractRouteNodes) derive() (msgs.Goals, error) {
	route := cmp.Or(e.Route.Or(nil), noRoute)
	if len(route.Nodes) == 0 {
		return msgs.Goals{}, errors.New("the route is empty")
	}
	goals := make([]msgs.PoseStamped, len(route.Nodes))
	for i, node := range route.Nodes {
		goals[i] = msgs.PoseStamped{Header: route.Header, Pose: msgs.Pose2D(node.Position.X, node.Position.Y, 0)}
	}
	return msgs.Goals{Header: route.Header, Goals: goals}, nil
}
