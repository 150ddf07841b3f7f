//go:build dds

package main

import (
	"fmt"
	"math"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	odometryPeriod   = 20 * time.Millisecond
	controllerPeriod = 50 * time.Millisecond
	localizerPeriod  = 100 * time.Millisecond
	bondPeriod       = 100 * time.Millisecond
	poseSpacing      = 0.05 // m
)

// load is the size of the robot's messages.
type load struct {
	poses, waypoints, frames, tfRate, rays int
	mapFile                                string
}

// routeLength is in metres. The robot sways near the start, and never arrives.
func (l load) routeLength() float64 { return max(5, poseSpacing*float64(l.poses)) }

type followGoal = ros.ServerGoal[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]

// robot is the rest of a Nav2 system: a map, scans, transforms, odometry, the manager's end of the bond, and
// servers that answer at once. Only the controller goes on until it is told otherwise.
type robot struct {
	node      *ros.Node
	load      load
	endpoints ros.Group
	path      msgs.Path

	following           *followGoal
	pathAt, cancelledAt time.Time // of the first since they were cleared
	paths, detours      int
}

func newRobot(node *ros.Node, load load) (*robot, error) {
	r := &robot{node: node, load: load, path: msgs.Path{Poses: make([]msgs.PoseStamped, load.poses)}}
	r.serveMotion()
	r.servePlanning()
	r.publishStreams()
	m, err := readMap(load.mapFile)
	if err != nil {
		return nil, err
	}
	r.publishScans(m)
	return r, r.endpoints.Check()
}

func poseAt(x float64, stamp msgs.Time) msgs.PoseStamped {
	return msgs.PoseStamped{
		Header: msgs.Header{Stamp: stamp, FrameID: "map"},
		Pose:   msgs.Pose{Position: msgs.Point{X: x}, Orientation: msgs.Quaternion{W: 1}},
	}
}

func (r *robot) position() float64 { return math.Sin(r.node.Steady().Seconds() / 4) }

func (r *robot) plan() msgs.Path {
	from, now := r.position(), r.node.Now()
	r.path.Header = msgs.Header{Stamp: now, FrameID: "map"}
	for i := range r.path.Poses {
		r.path.Poses[i] = poseAt(from+(r.load.routeLength()-from)*float64(i)/float64(len(r.path.Poses)-1), now)
	}
	return r.path
}

func answerGoals[G, R, F any](r *robot, kind msgs.Action[G, R, F], name string, answer func(*G) R) {
	r.endpoints.Add(ros.NewActionServer(r.node, kind, name, ros.ActionHandler[G, R, F]{
		Start:       func(goal *ros.ServerGoal[G, R, F]) { goal.Finish(ros.GoalSucceeded, answer(goal.Request)) },
		KeptResults: 8,
	}))
}

func answerCalls[Q, R any](r *robot, kind msgs.Service[Q, R], name string, response R) {
	r.endpoints.Add(ros.Serve(r.node, kind, name, func(_ *Q, reply func(*R)) { reply(&response) }))
}

// countDetours serves a behavior that a healthy drive never asks for.
func countDetours[G, R, F any](r *robot, kind msgs.Action[G, R, F], name string) {
	answerGoals(r, kind, name, func(*G) (result R) {
		r.detours++
		return result
	})
}

func (r *robot) servePlanning() {
	answerGoals(r, msgs.ComputePathToPoseAction, "compute_path_to_pose", func(*msgs.ComputePathToPoseGoal) msgs.ComputePathToPoseResult {
		return msgs.ComputePathToPoseResult{Path: r.plan()}
	})
	answerGoals(r, msgs.ComputePathThroughPosesAction, "compute_path_through_poses", func(*msgs.ComputePathThroughPosesGoal) msgs.ComputePathThroughPosesResult {
		return msgs.ComputePathThroughPosesResult{Path: r.plan(), LastReachedIndex: msgs.ComputePathThroughPosesAllGoals}
	})
	answerGoals(r, msgs.SmoothPathAction, "smooth_path", func(goal *msgs.SmoothPathGoal) msgs.SmoothPathResult {
		return msgs.SmoothPathResult{Path: goal.Path, WasCompleted: true}
	})
	answerCalls(r, msgs.IsPathValidSrv, "is_path_valid", msgs.IsPathValidResponse{Success: true, IsValid: true})
	for _, costmap := range []string{"local_costmap", "global_costmap"} {
		answerCalls(r, msgs.ClearEntireCostmapSrv, costmap+"/clear_entirely_"+costmap, msgs.ClearEntireCostmapResponse{Success: true})
	}
}

func (r *robot) serveMotion() {
	countDetours(r, msgs.SpinAction, "spin")
	countDetours(r, msgs.BackUpAction, "backup")
	countDetours(r, msgs.DriveOnHeadingAction, "drive_on_heading")
	countDetours(r, msgs.WaitAction, "wait")
	r.endpoints.Add(ros.NewActionServer(r.node, msgs.FollowPathAction, "follow_path", ros.ActionHandler[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]{
		Accept: func(_ *msgs.FollowPathGoal, decide func(bool)) {
			noteFirst(&r.pathAt)
			decide(true)
		},
		Start: func(goal *followGoal) {
			r.finishFollowing(ros.GoalAborted) // as Nav2 ends a goal that is replaced
			r.following = goal
			r.paths++
		},
		Cancel: func(goal *followGoal) {
			noteFirst(&r.cancelledAt)
			if goal == r.following {
				r.finishFollowing(ros.GoalCanceled)
			}
		},
	}))
	r.node.NewTimer(func() {
		if r.following != nil {
			r.following.Feedback(&msgs.FollowPathFeedback{})
		}
	}).Every(controllerPeriod)
}

func noteFirst(at *time.Time) {
	if at.IsZero() {
		*at = time.Now()
	}
}

func (r *robot) finishFollowing(status ros.GoalStatus) {
	if r.following != nil {
		r.following.Finish(status, msgs.FollowPathResult{})
		r.following = nil
	}
}

// stream publishes a message every period, once update has brought it up to date.
func stream[T any](r *robot, kind msgs.Type[T], topic string, period time.Duration, message T, update func(*T)) {
	publisher, err := ros.NewPublisher(r.node, kind, topic, ros.QoS{Depth: 100})
	r.endpoints.Add(publisher, err)
	r.node.NewTimer(func() {
		update(&message)
		publisher.Publish(&message)
	}).Every(period)
}

func link(parent, child string) msgs.TransformStamped {
	return msgs.TransformStamped{Header: msgs.Header{FrameID: parent}, ChildFrameID: child, Transform: msgs.Transform{Rotation: msgs.Quaternion{W: 1}}}
}

func (r *robot) publishStreams() {
	body := []msgs.TransformStamped{link("odom", "base_link")}
	for i := range r.load.frames - 3 {
		body = append(body, link("base_link", fmt.Sprint("joint_", i)))
	}
	stream(r, msgs.TFMessageMsg, "/tf", time.Second/time.Duration(r.load.tfRate), msgs.TFMessage{Transforms: body}, func(m *msgs.TFMessage) {
		now := r.node.Now()
		for i := range m.Transforms {
			m.Transforms[i].Header.Stamp = now
		}
		m.Transforms[0].Transform.Translation.X = r.position()
	})
	stream(r, msgs.TFMessageMsg, "/tf", localizerPeriod, msgs.TFMessage{Transforms: []msgs.TransformStamped{link("map", "odom")}}, func(m *msgs.TFMessage) {
		m.Transforms[0].Header.Stamp = r.node.Now() + msgs.Time(time.Second) // post-dated, as by AMCL
	})
	stream(r, msgs.OdometryMsg, "odom", odometryPeriod, msgs.Odometry{Header: msgs.Header{FrameID: "odom"}, ChildFrameID: "base_link"}, func(m *msgs.Odometry) {
		m.Header.Stamp, m.Pose.Pose, m.Twist.Twist.Linear.X = r.node.Now(), poseAt(r.position(), 0).Pose, 0.25
	})
	bond := msgs.BondStatus{ID: "bt_navigator", InstanceID: "bench", Active: true, HeartbeatTimeout: 4, HeartbeatPeriod: float32(bondPeriod.Seconds())}
	stream(r, msgs.BondStatusMsg, "bond", bondPeriod, bond, func(m *msgs.BondStatus) { m.Header.Stamp = r.node.Now() })
}
