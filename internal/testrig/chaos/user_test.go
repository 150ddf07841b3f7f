package chaos

import (
	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

// user sends the goals, and the requests of a lifecycle manager.
type user struct {
	w             *world
	toPose        *ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
	throughPoses  *ros.ActionClient[msgs.NavigateThroughPosesGoal, msgs.NavigateThroughPosesResult, msgs.NavigateThroughPosesFeedback]
	pause, resume *ros.Client[msgs.TriggerRequest, msgs.TriggerResponse]
	changeState   *ros.Client[msgs.ChangeStateRequest, msgs.ChangeStateResponse]
	cancels       []func()
}

func newUser(w *world) *user {
	node := w.newNode("user")
	return &user{
		w:            w,
		toPose:       must(ros.NewActionClient(node, msgs.NavigateToPoseAction, "navigate_to_pose")),
		throughPoses: must(ros.NewActionClient(node, msgs.NavigateThroughPosesAction, "navigate_through_poses")),
		pause:        must(ros.NewClient(node, msgs.TriggerSrv, navigatorName+"/pause")),
		resume:       must(ros.NewClient(node, msgs.TriggerSrv, navigatorName+"/resume")),
		changeState:  must(ros.NewClient(node, msgs.ChangeStateSrv, navigatorName+"/change_state")),
	}
}

func onMap(pose grid.Pose) msgs.PoseStamped {
	return msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(pose.X, pose.Y, pose.Yaw)}
}

// sendGoal sends the robot somewhere, facing the way that it came so that the drive is short.
func (u *user) sendGoal() *navigation {
	w := u.w
	target := w.destination()
	target.Yaw = w.robot.Pose().Bearing(target.Point)
	w.tell("goal to %v, from %v", target, w.robot.Pose())
	if !w.tree.throughPoses {
		return follow(u, u.toPose, &msgs.NavigateToPoseGoal{Pose: onMap(target)}, target,
			func(r *msgs.NavigateToPoseResult) (uint16, string) { return r.ErrorCode, r.ErrorMsg })
	}
	poses := []msgs.PoseStamped{onMap(w.somewhere()), onMap(target)}[w.IntN(2):]
	return follow(u, u.throughPoses, &msgs.NavigateThroughPosesGoal{Poses: msgs.Goals{Goals: poses}}, target,
		func(r *msgs.NavigateThroughPosesResult) (uint16, string) { return r.ErrorCode, r.ErrorMsg })
}

func follow[G, R, F any](u *user, client *ros.ActionClient[G, R, F], request *G, target grid.Pose, reason func(*R) (uint16, string)) *navigation {
	n := &navigation{target: target.Point}
	var goal *ros.ClientGoal[G, R, F]
	goal = client.Send(request, ros.GoalOptions{Changed: func() {
		if goal.Result != nil && n.result == ros.GoalUnknown {
			code, text := reason(goal.Result)
			u.w.check.gotResult(n, goal.Status, code, text)
		}
	}})
	u.w.check.navigations[goal.ID], u.cancels = n, append(u.cancels, goal.Cancel)
	return n
}

func (u *user) cancelAll() {
	for _, cancel := range u.cancels {
		cancel()
	}
	u.cancels = nil
}

func (u *user) trigger(client *ros.Client[msgs.TriggerRequest, msgs.TriggerResponse]) {
	u.w.tell("call %s", client.Name())
	must(client.Call(&msgs.TriggerRequest{}, func(*msgs.TriggerResponse, error) {}))
}

func (u *user) request(transition lifecycle.Transition) {
	u.w.tell("%s", transition)
	must(u.changeState.Call(&msgs.ChangeStateRequest{Transition: msgs.Transition{Label: string(transition)}}, func(*msgs.ChangeStateResponse, error) {}))
}
