package sim

import (
	"math"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// followTopic is the one topic that the following server listens to.
	followTopic     = "dynamic_pose"
	followDistance  = 1.0
	detectionWithin = 5 * time.Second
)

func (s *Sim) listenForObject() {
	s.endpoints.Add(ros.Subscribe(s.node, msgs.PoseStampedMsg, followTopic, ros.DefaultQoS, ros.Prompt, func(pose *msgs.PoseStamped) {
		if onMap, known := s.onMap(*pose); known {
			s.object = &onMap.Point
		}
	}))
}

// followObject heads straight for the object's last pose, and stops short of it or of a wall.
func (s *Sim) followObject(goal *msgs.FollowObjectGoal) cycle[msgs.FollowObjectResult, msgs.FollowObjectFeedback] {
	return func(elapsed time.Duration, result *msgs.FollowObjectResult, feedback *msgs.FollowObjectFeedback) error {
		result.TotalElapsedTime, feedback.FollowingTime = elapsed, elapsed
		switch {
		case overdue(elapsed, goal.MaxDuration):
			return nil
		case s.object != nil && strings.TrimPrefix(goal.PoseTopic, "/") == followTopic:
			robot := s.BelievedPose()
			off, room := grid.Wrap(robot.Bearing(*s.object)-robot.Yaw), max(0, robot.Distance(*s.object)-followDistance)
			s.command(Velocity{Speed: room * max(0, 1-math.Abs(off)/widestSteer), Turn: within(steeringGain*off, steeringLimit)})
		case elapsed > detectionWithin:
			return fail(msgs.FollowObjectFailedToDetectObject, "no pose came on %q; the simulator listens to %s only", goal.PoseTopic, followTopic)
		}
		return errBusy
	}
}

// assistedTeleop has no operator, so the robot stands still until the time is up.
func (*Sim) assistedTeleop(goal *msgs.AssistedTeleopGoal) cycle[msgs.AssistedTeleopResult, msgs.AssistedTeleopFeedback] {
	return func(elapsed time.Duration, result *msgs.AssistedTeleopResult, feedback *msgs.AssistedTeleopFeedback) error {
		result.TotalElapsedTime, feedback.CurrentTeleopDuration = elapsed, elapsed
		if overdue(elapsed, goal.TimeAllowance) {
			return fail(msgs.AssistedTeleopTimeout, "the time allowance ran out")
		}
		return errBusy
	}
}
