package sim

import (
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	spinRate = 1.0 // rad/s
	// foresight is how many seconds of driving are checked for a collision.
	foresight = 2.0
	// slowestDrive is the behavior server's minimum_speed, which it has from Kilted on.
	slowestDrive = 0.10
	closeEnough  = 0.005
)

// The behaviors go by odometry alone, so they keep working when localization is lost, and keep
// going until their time is up when odometry is. They look for collisions in what the lidar sees.

func (s *Sim) behaviorPose() grid.Pose {
	if s.behaviorsOnMap {
		return s.localizer.latest
	}
	return s.sensors.odomPose
}

// withdrawUnlistedBehaviors leaves only those that the parameter file lists, if it lists any.
func (s *Sim) withdrawUnlistedBehaviors() {
	listed, given := s.section("behavior_server").given["behavior_plugins"].Strings()
	for _, name := range []string{"spin", "backup", "drive_on_heading", "wait", "assisted_teleop"} {
		scripted := slices.ContainsFunc(s.config.Scripts, func(c Script) bool { return c.name() == name })
		if given && !scripted && !slices.Contains(listed, name) {
			_ = s.Kill(name) // every distro has these
		}
	}
}

func (s *Sim) spin(goal *msgs.SpinGoal) cycle[msgs.SpinResult, msgs.SpinFeedback] {
	target, turned, lastYaw := float64(goal.TargetYaw), 0.0, s.behaviorPose().Yaw
	return func(elapsed time.Duration, result *msgs.SpinResult, feedback *msgs.SpinFeedback) error {
		robot := s.behaviorPose()
		turned, lastYaw = turned+grid.Wrap(robot.Yaw-lastYaw), robot.Yaw
		result.TotalElapsedTime, feedback.AngularDistanceTraveled = elapsed, float32(turned)
		left := math.Abs(target) - math.Abs(turned)
		switch {
		case overdue(elapsed, goal.TimeAllowance):
			return fail(msgs.SpinTimeout, "the time allowance ran out")
		case left <= closeEnough:
			return nil
		case !goal.DisableCollisionChecks && !s.world.Fits(s.sensors.truePose.Point):
			return fail(msgs.SpinCollisionAhead, "collision ahead")
		}
		s.command(Velocity{Turn: math.Copysign(s.body.turning.ableToStop(easeOff(spinRate, left), left), target)})
		return errBusy
	}
}

// drive is a straight run, which BackUp and DriveOnHeading share.
type drive struct {
	from                        grid.Point
	distance, speed             float64 // both negative when backing up
	allowance                   time.Duration
	unchecked                   bool
	timeout, collision, invalid uint16
}

func (s *Sim) backUp(goal *msgs.BackUpGoal) cycle[msgs.BackUpResult, msgs.BackUpFeedback] {
	d := drive{
		from: s.behaviorPose().Point, distance: -math.Abs(goal.Target.X), speed: -math.Abs(float64(goal.Speed)),
		allowance: goal.TimeAllowance, unchecked: goal.DisableCollisionChecks,
		timeout: msgs.BackUpTimeout, collision: msgs.BackUpCollisionAhead, invalid: msgs.BackUpInvalidInput,
	}
	return func(elapsed time.Duration, result *msgs.BackUpResult, feedback *msgs.BackUpFeedback) error {
		result.TotalElapsedTime = elapsed
		return s.drive(d, goal.Target, elapsed, &feedback.DistanceTraveled)
	}
}

func (s *Sim) driveOnHeading(goal *msgs.DriveOnHeadingGoal) cycle[msgs.DriveOnHeadingResult, msgs.DriveOnHeadingFeedback] {
	d := drive{
		from: s.behaviorPose().Point, distance: goal.Target.X, speed: float64(goal.Speed),
		allowance: goal.TimeAllowance, unchecked: goal.DisableCollisionChecks,
		timeout: msgs.DriveOnHeadingTimeout, collision: msgs.DriveOnHeadingCollisionAhead, invalid: msgs.DriveOnHeadingInvalidInput,
	}
	return func(elapsed time.Duration, result *msgs.DriveOnHeadingResult, feedback *msgs.DriveOnHeadingFeedback) error {
		result.TotalElapsedTime = elapsed
		return s.drive(d, goal.Target, elapsed, &feedback.DistanceTraveled)
	}
}

func (s *Sim) drive(d drive, target msgs.Point, elapsed time.Duration, travelled *float32) error {
	robot := s.behaviorPose()
	gone := robot.Distance(d.from)
	left, speed := math.Abs(d.distance)-gone, min(math.Abs(d.speed), topSpeed)
	*travelled = float32(gone)
	if s.distro() >= msgs.Kilted {
		speed = max(speed, slowestDrive)
	}
	switch {
	case target.Y != 0 || target.Z != 0 || (d.distance > 0) != (d.speed > 0):
		return fail(d.invalid, "the target must lie along x, with the same sign as the speed")
	case overdue(elapsed, d.allowance):
		return fail(d.timeout, "the time allowance ran out")
	case left <= closeEnough:
		return nil
	case !d.unchecked && !s.world.CanDrive(s.sensors.truePose, math.Copysign(min(left, speed*foresight), d.distance)):
		return fail(d.collision, "collision ahead")
	}
	s.command(Velocity{Speed: math.Copysign(s.body.driving.ableToStop(easeOff(speed, left), left), d.distance)})
	return errBusy
}

func (s *Sim) wait(goal *msgs.WaitGoal) cycle[msgs.WaitResult, msgs.WaitFeedback] {
	return func(elapsed time.Duration, result *msgs.WaitResult, feedback *msgs.WaitFeedback) error {
		result.TotalElapsedTime, feedback.TimeLeft = elapsed, goal.Time-elapsed
		if elapsed < goal.Time {
			return errBusy
		}
		return nil
	}
}

func overdue(elapsed, allowance time.Duration) bool { return allowance > 0 && elapsed > allowance }

// easeOff slows the last cycles of a motion, so that it does not overshoot.
func easeOff(rate, left float64) float64 { return min(rate, left/(1.5*cyclePeriod.Seconds())) }
