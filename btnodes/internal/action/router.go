package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// noRoute is what a router leaves behind when it has none.
var noRoute = &msgs.Route{}

// router is the leaf of a node that asks the route server.
type router[G, R, F any] struct {
	planner[G, R, F]
	StartID  bt.In[uint16]           `port:"start_id" default:"0" help:"The graph node to start at, unless use_poses"`
	GoalID   bt.In[uint16]           `port:"goal_id" default:"0" help:"The graph node to end at, unless use_poses"`
	Start    bt.In[msgs.PoseStamped] `port:"start" help:"Where to start, if use_poses and use_start"`
	Goal     bt.In[msgs.PoseStamped] `port:"goal" help:"Where to end, if use_poses"`
	UseStart bt.In[bool]             `port:"use_start" default:"false" help:"Whether start counts, or the robot's pose"`
	UsePoses bt.In[bool]             `port:"use_poses" help:"Whether poses say where to go, or ids; default: if goal is given and goal_id is not"`
	Route    bt.Out[*msgs.Route]     `port:"route" help:"The route; emptied when the path is"`
}

// read serves both actions: their goals have the same fields.
func (r *router[G, R, F]) read(goal *msgs.ComputeRouteGoal) error {
	var reader kit.Reader
	if goal.UsePoses = r.UsePoses.Or(r.Goal.Given() && !r.GoalID.Given()); !goal.UsePoses {
		goal.StartID, goal.GoalID = kit.Read(&reader, &r.StartID), kit.Read(&reader, &r.GoalID)
		return reader.Err
	}
	goal.Goal = kit.Read(&reader, &r.Goal)
	if goal.UseStart = r.UseStart.Or(false); goal.UseStart {
		goal.Start = kit.Read(&reader, &r.Start)
	}
	return reader.Err
}

func (r *router[G, R, F]) deliverRoute(route *msgs.Route, path *msgs.Path) bt.Status {
	r.Route.Set(route)
	return r.deliver(path)
}

func (r *router[G, R, F]) Stopped() {
	r.planner.Stopped()
	r.Route.Set(noRoute)
}

func (r *router[G, R, F]) Restart(n *bt.Node) {
	r.planner.Restart(n)
	r.Route.Unset()
}
