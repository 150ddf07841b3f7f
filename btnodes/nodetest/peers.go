package nodetest

import (
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// Server is an action server that accepts every goal and honours every cancel. The test ends the
// other goals, with their Finish.
type Server[G, R, F any] struct {
	Goals []*ros.ServerGoal[G, R, F]
}

// ServeAction starts a Server on the rig's peer.
func ServeAction[G, R, F any](r *Rig, kind msgs.Action[G, R, F], name string) *Server[G, R, F] {
	r.t.Helper()
	s := &Server[G, R, F]{}
	_, err := ros.NewActionServer(r.Peer, kind, name, ros.ActionHandler[G, R, F]{
		Start:  func(goal *ros.ServerGoal[G, R, F]) { s.Goals = append(s.Goals, goal) },
		Cancel: func(goal *ros.ServerGoal[G, R, F]) { goal.Finish(ros.GoalCanceled, *new(R)) },
	})
	r.check(err)
	return s
}

// Serve answers a service on the rig's peer.
func Serve[Q, R any](r *Rig, kind msgs.Service[Q, R], name string, answer func(*Q) R) {
	r.t.Helper()
	_, err := ros.Serve(r.Peer, kind, name, func(request *Q, reply func(*R)) { reply(new(answer(request))) })
	r.check(err)
}

// Publisher returns a function that publishes from the rig's peer and lets the message arrive.
func Publisher[T any](r *Rig, kind msgs.Type[T], topic string, qos ros.QoS) func(T) {
	r.t.Helper()
	publisher, err := ros.NewPublisher(r.Peer, kind, topic, qos)
	r.check(err)
	return func(message T) {
		publisher.Publish(&message)
		r.Advance(2 * time.Millisecond)
	}
}

// Place puts the robot at a pose in the map. Without another call it is lost a second later.
func (r *Rig) Place(x, y, yaw float64) {
	r.t.Helper()
	if r.transforms == nil {
		r.transforms = Publisher(r, msgs.TFMessageMsg, "/tf", ros.DefaultQoS)
	}
	r.transforms(msgs.TFMessage{Transforms: []msgs.TransformStamped{{
		Header:       msgs.Header{Stamp: r.Peer.Now(), FrameID: r.Env.GlobalFrame},
		ChildFrameID: r.Env.BaseFrame,
		Transform:    msgs.Pose2D(x, y, yaw).Transform(),
	}}})
}
