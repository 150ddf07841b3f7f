package sim

import (
	"math"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// The goal checker is tighter than Nav2's samples, so that trees with precise stops can be tested.
	arrivalRadius, arrivalAngle = 0.03, 0.03
	// The progress checker and failure_tolerance are those of Nav2's samples.
	progressRadius, progressWithin = 0.5, 10 * time.Second
	failureTolerance               = 300 * time.Millisecond

	shortestLookahead, longestLookahead = 0.07, 0.4
	checkedPoints                       = 8
	steeringGain, steeringLimit         = 3.0, 1.5
	// widestSteer is the error of heading at which the robot turns on the spot.
	widestSteer = 0.7
)

// controller is what outlives a FollowPath goal that another one preempts.
type controller struct {
	shortBy float64
	// goalRadius, unless 0, is a goal checker like Nav2's, which looks only at the path's end.
	goalRadius float64
	path       []grid.Point

	active                bool
	progressFrom          grid.Point
	progressAt, commandAt time.Duration
}

func (c *controller) reset() { c.active, c.path = false, nil }

// Path is the path that the controller is following, if any. It is never written to again.
func (s *Sim) Path() []grid.Point { return s.controller.path }

// pursuit steers for a point that slides along a path and never goes back.
type pursuit struct {
	points   []grid.Point
	finalYaw float64
	target   int
	beyond   float64 // the length of the path after the target
}

func (s *Sim) followPath(goal *msgs.FollowPathGoal) cycle[msgs.FollowPathResult, msgs.FollowPathFeedback] {
	points, finalYaw, err := s.pointsOf(nil, &goal.Path)
	p := &pursuit{points: points, finalYaw: finalYaw, target: nearest(points, s.sensors.odomPose.Point)}
	for i := p.target + 1; i < len(points); i++ {
		p.beyond += points[i-1].Distance(points[i])
	}
	c := &s.controller
	if now := s.node.Steady(); !c.active {
		c.active, c.progressFrom, c.progressAt, c.commandAt = true, s.sensors.odomPose.Point, now, now
	}
	c.path = points
	needsMap := goal.Path.Header.FrameID == s.config.Frames.Global
	return func(_ time.Duration, _ *msgs.FollowPathResult, feedback *msgs.FollowPathFeedback) error {
		if err != nil {
			return fail(msgs.FollowPathInvalidPath, "%v", err)
		}
		if needsMap && !s.localizedNow() {
			reason := fail(msgs.FollowPathTFError, "cannot transform the robot's pose into the frame %s", s.config.Frames.Global)
			if s.distro() == msgs.Humble {
				return s.tolerate(reason)
			}
			return reason
		}
		return s.control(p, feedback)
	}
}

func (s *Sim) control(p *pursuit, feedback *msgs.FollowPathFeedback) error {
	c, robot, now := &s.controller, s.sensors.odomPose, s.node.Steady()
	if robot.Distance(c.progressFrom) > progressRadius {
		c.progressFrom, c.progressAt = robot.Point, now
	} else if now-c.progressAt > progressWithin {
		return fail(msgs.FollowPathFailedToMakeProgress, "failed to make progress")
	}
	// Looking no farther ahead than the floor is clear, the robot cannot cut a corner into anything.
	lookahead := min(max(s.floor.Clearance(robot.Point)-grid.RobotRadius, shortestLookahead), longestLookahead)
	p.advance(robot.Point, lookahead)
	remaining := robot.Distance(p.points[p.target]) + p.beyond
	turnLeft := grid.Wrap(p.finalYaw - robot.Yaw)
	v := Velocity{Turn: within(steeringGain*turnLeft, steeringLimit)}
	switch {
	case robot.Distance(p.points[len(p.points)-1]) < c.goalRadius:
		return nil
	case remaining <= c.shortBy, remaining <= arrivalRadius && math.Abs(turnLeft) <= arrivalAngle:
		return nil
	case remaining <= arrivalRadius:
	default:
		var open bool
		if v, open = s.steer(p, robot, min(lookahead, remaining)); !open {
			return s.tolerate(fail(msgs.FollowPathPatienceExceeded, "the way ahead is blocked"))
		}
	}
	s.command(v)
	c.commandAt = now
	feedback.DistanceToGoal, feedback.Speed = float32(remaining), float32(v.Speed)
	header := s.header(s.config.Frames.Global)
	feedback.TrackingFeedback = msgs.TrackingFeedback{
		Header: header, RobotPose: msgs.PoseStamped{Header: header, Pose: toMessage(robot)}, CurrentPathIndex: uint32(p.target),
		DistanceToGoal: float32(robot.Distance(p.points[len(p.points)-1])), Speed: feedback.Speed, RemainingPathLength: float32(remaining),
	}
	offset, turn := p.trackingError(robot)
	feedback.TrackingFeedback.PositionTrackingError, feedback.TrackingFeedback.HeadingTrackingError = float32(offset), float32(turn)
	return errBusy
}

// trackingError is how far the robot is to the left of the path, and turned from its heading.
func (p *pursuit) trackingError(robot grid.Pose) (offset, turn float64) {
	at := p.target
	for at > 0 && robot.Distance(p.points[at-1]) < robot.Distance(p.points[at]) {
		at--
	}
	heading := p.finalYaw
	if at+1 < len(p.points) {
		heading = p.points[at].Bearing(p.points[at+1])
	}
	relative := grid.Pose{Point: p.points[at], Yaw: heading}.Inverse().Compose(robot)
	return relative.Y, grid.Wrap(relative.Yaw)
}

// advance waits at a place where the path doubles back until the robot has come to it.
func (p *pursuit) advance(robot grid.Point, lookahead float64) {
	for ; p.target+1 < len(p.points); p.target++ {
		here, next := p.points[p.target], p.points[p.target+1]
		distance := robot.Distance(here)
		if distance >= lookahead || distance >= shortestLookahead && robot.Distance(next) < distance {
			return
		}
		p.beyond -= here.Distance(next)
	}
	p.beyond = 0
}

func (s *Sim) steer(p *pursuit, robot grid.Pose, room float64) (v Velocity, open bool) {
	ahead := p.points[p.target:min(p.target+checkedPoints, len(p.points))]
	off := grid.Wrap(robot.Bearing(ahead[0]) - robot.Yaw)
	v.Speed = min(topSpeed, 0.04+2*room) * max(0, 1-off*off/(widestSteer*widestSteer))
	v.Turn = within(steeringGain*off, steeringLimit)
	if !s.floor.CanDrive(robot, 2*v.Speed*cyclePeriod.Seconds()) {
		v.Speed = 0
	}
	return v, s.firstBlocked(ahead) < 0 && (v.Speed > 0 || math.Abs(off) > arrivalAngle)
}

// tolerate stands still, and gives up once there has been no command for failureTolerance.
func (s *Sim) tolerate(reason error) error {
	s.stop()
	if s.node.Steady()-s.controller.commandAt > failureTolerance {
		return reason
	}
	return errBusy
}
