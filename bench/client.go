//go:build dds

package main

import (
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// client sends the navigator goals, of either action.
type client struct {
	ready func() error
	send  func() *sentGoal
}

// sentGoal is a goal as its client sees it.
type sentGoal struct {
	sentAt, doneAt time.Time
	status         ros.GoalStatus
	cancel         func()
	accepted       func() bool
	feedbacks      func() int
}

func (g *sentGoal) done() bool { return !g.doneAt.IsZero() }

func newClient(node *ros.Node, load load) (client, error) {
	routeLength, waypoints := load.routeLength(), load.waypoints
	if waypoints == 0 {
		return clientOf(node, msgs.NavigateToPoseAction, "navigate_to_pose", &msgs.NavigateToPoseGoal{Pose: poseAt(routeLength, 0)})
	}
	var request msgs.NavigateThroughPosesGoal
	for i := range waypoints {
		request.Poses.Goals = append(request.Poses.Goals, poseAt(routeLength/2*(1+float64(i+1)/float64(waypoints)), 0))
	}
	return clientOf(node, msgs.NavigateThroughPosesAction, "navigate_through_poses", &request)
}

func clientOf[G, R, F any](node *ros.Node, kind msgs.Action[G, R, F], name string, request *G) (client, error) {
	action, err := ros.NewActionClient(node, kind, name)
	if err != nil {
		return client{}, err
	}
	node.NewTimer(action.DrainFeedback).Every(odometryPeriod)
	return client{ready: action.Ready, send: func() *sentGoal {
		sent := &sentGoal{sentAt: time.Now(), feedbacks: action.Feedbacks}
		var goal *ros.ClientGoal[G, R, F]
		goal = action.Send(request, ros.GoalOptions{Changed: func() {
			if goal != nil && goal.Done() {
				noteFirst(&sent.doneAt)
				sent.status = goal.Status
			}
		}})
		sent.cancel, sent.accepted = goal.Cancel, goal.Accepted
		return sent
	}}, nil
}
