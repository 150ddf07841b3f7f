package sim

import (
	"errors"
	"time"

	"btnav/msgs"
)

const (
	undockDistance, undockSpeed = 0.5, 0.15
	// chargeRate is the share of a full battery that the dock gives each second.
	chargeRate = 0.01
	// dockReach is how far from the dock the contacts still touch.
	dockReach = 0.1
)

// dockRobot drives to the dock by itself. Every dock id means the place where the robot started.
func (s *Sim) dockRobot(goal *msgs.DockRobotGoal) cycle[msgs.DockRobotResult, msgs.DockRobotFeedback] {
	dock := goal.DockPose
	if goal.UseDockID {
		dock = msgs.PoseStamped{Header: s.header(s.config.Frames.Global), Pose: toMessage(s.config.Start)}
	}
	var approach msgs.FollowPathGoal
	planErr := s.plan(&approach.Path, plainPlanner, false, msgs.PoseStamped{}, []msgs.PoseStamped{dock}, 0)
	follow := s.pursue(&approach.Path, exactGoalChecker, sampleProgressChecker)
	return func(elapsed time.Duration, result *msgs.DockRobotResult, feedback *msgs.DockRobotFeedback) error {
		if planErr != nil {
			return fail(msgs.DockRobotFailedToStage, "%v", planErr)
		}
		feedback.State, feedback.DockingTime = msgs.DockRobotStateControlling, elapsed
		err := follow(elapsed, nil, &msgs.FollowPathFeedback{})
		if result.Success = err == nil; result.Success {
			s.sensors.dock = new(s.body.pose.Point)
		}
		return recode(err, msgs.DockRobotFailedToControl)
	}
}

func (s *Sim) undockRobot(goal *msgs.UndockRobotGoal) cycle[msgs.UndockRobotResult, msgs.UndockRobotFeedback] {
	d := drive{
		from: s.behaviorPose().Point, distance: -undockDistance, speed: -undockSpeed, allowance: Seconds(goal.MaxUndockingTime).Duration(),
		timeout: msgs.UndockRobotTimeout, collision: msgs.UndockRobotFailedToControl,
	}
	return func(elapsed time.Duration, result *msgs.UndockRobotResult, _ *msgs.UndockRobotFeedback) error {
		err := s.drive(d, msgs.Point{}, elapsed, new(float32))
		result.Success = err == nil
		return err
	}
}

// charging reports whether the robot stands where it last docked.
func (s *Sim) charging() bool {
	return s.sensors.dock != nil && s.body.pose.Distance(*s.sensors.dock) <= dockReach
}

// recode puts this server's own error code on the failure of a cycle that it shares with another server.
func recode(err error, code uint16) error {
	if reason, ok := errors.AsType[failure](err); ok {
		return failure{code, reason.text}
	}
	return err
}
