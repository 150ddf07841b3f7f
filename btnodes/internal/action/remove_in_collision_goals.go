package action

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/msgs"
)

func init() {
	add("RemoveInCollisionGoals", "Drops the goals that the costmap says are blocked, and marks them skipped. "+
		"Unlike Nav2's, it does not fail for a goal that has no waypoint status, such as one from a route, and its default service name is "+
		"relative.",
		func() *removeInCollisionGoals { return &removeInCollisionGoals{costQuestion: newCostQuestion()} })
}

type removeInCollisionGoals struct {
	costQuestion
	goalFilter
}

func (r *removeInCollisionGoals) Request(request *msgs.GetCostsRequest) error {
	request.Poses, request.UseFootprint = r.Input.Or(msgs.Goals{}).Goals, r.UseFootprint.Or(true)
	if len(request.Poses) == 0 {
		part.UpdateGoals(&r.Output, msgs.Goals{})
		return errNoGoals
	}
	return nil
}

// Replied filters the goals as they are now: the list may have changed since it was asked about.
func (r *removeInCollisionGoals) Replied(n *bt.Node, response *msgs.GetCostsResponse) bt.Status {
	goals := r.Input.Or(msgs.Goals{})
	if !r.usable(response) {
		part.UpdateGoals(&r.Output, goals)
		return r.Fail(n, errNoCosts)
	}
	blocked := map[msgs.PoseStamped]bool{}
	for i, pose := range r.Asked().Poses {
		blocked[pose] = r.blocks(response.Costs[i])
	}
	var kept, dropped []msgs.PoseStamped
	for _, goal := range goals.Goals {
		if blocked[goal] {
			dropped = append(dropped, goal)
		} else {
			kept = append(kept, goal)
		}
	}
	r.write(msgs.Goals{Header: goals.Header, Goals: kept}, dropped, msgs.WaypointSkipped)
	return bt.Success
}
