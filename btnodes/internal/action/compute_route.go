package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(plans, "ComputeRoute", "Finds a route on the route server's graph. "+
		"Unlike Nav2's, it does not ignore a goal that is given without use_poses.", func() *computeRoute {
		node := &computeRoute{}
		node.Action = kit.NewAction(msgs.ComputeRouteAction, kit.Traits{
			Server: "compute_route", Pace: kit.Brief, Repeatable: true, TimeoutCode: msgs.ComputeRouteTimeout, UnknownCode: msgs.ComputeRouteUnknown,
		})
		return node
	})
}

type computeRoute struct {
	router[msgs.ComputeRouteGoal, msgs.ComputeRouteResult, msgs.ComputeRouteFeedback]
	PlanningTime bt.Out[float64] `port:"planning_time" help:"Seconds it took"`
}

func (c *computeRoute) Request(goal *msgs.ComputeRouteGoal) error { return c.read(goal) }

func (c *computeRoute) Succeeded(result *msgs.ComputeRouteResult) bt.Status {
	c.PlanningTime.Set(result.PlanningTime.Seconds())
	return c.deliverRoute(&result.Route, &result.Path)
}

func (c *computeRoute) Stopped() {
	c.router.Stopped()
	c.PlanningTime.Set(0)
}
