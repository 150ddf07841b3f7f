package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// A path is at its end this near to it.
	arrivalRadius, arrivalAngle = 0.03, 0.03
	// samplePatience is the failure_tolerance of Nav2's samples.
	samplePatience = 0.3

	shortestLookahead, longestLookahead = 0.07, 0.4
	checkedPoints                       = 8
	steeringGain, steeringLimit         = 3.0, 1.5
	// widestSteer is the error of heading at which the robot turns on the spot.
	widestSteer = 0.7
)

// controller is the server's plugins, and what outlives a FollowPath goal that another one preempts.
type controller struct {
	controllers, pathHandlers plugins[struct{}]
	goalCheckers              plugins[goalChecker]
	progressCheckers          plugins[progressChecker]
	// patience is the seconds that it may go without a command; a negative one is for ever.
	patience float64

	shortBy float64
	// goalRadius, unless 0, takes the goal checker's place, and ignores the heading.
	goalRadius float64
	path       []grid.Point

	active                bool
	progressFrom          grid.Point
	progressAt, commandAt time.Duration
}

func (s *Sim) addController() {
	c, file := &s.controller, s.section("controller_server")
	h := habits{unknownError: msgs.FollowPathUnknown, moves: true}
	c.goalCheckers.first, c.progressCheckers.first, c.patience = exactGoalChecker, sampleProgressChecker, samplePatience
	if file.mentions("controller_plugins", "goal_checker_plugins", "goal_checker.") {
		h.parameters, c.patience = file, declare(file, "failure_tolerance", 0.0)
		c.controllers = loadPlugins(file, "controller", "FollowPath", "dwb_core::DWBLocalPlanner", withoutSettings)
		c.goalCheckers = loadPlugins(file, "goal_checker", "goal_checker", "nav2_controller::SimpleGoalChecker", s.readGoalChecker)
		if s.distro() == msgs.Humble {
			c.progressCheckers.first = readProgressChecker(file, declare(file, "progress_checker_plugin", "progress_checker"), "")
		} else {
			c.progressCheckers = loadPlugins(file, "progress_checker", "progress_checker", "nav2_controller::SimpleProgressChecker", readProgressChecker)
		}
		if s.distro() >= msgs.Lyrical {
			c.pathHandlers = loadPlugins(file, "path_handler", "PathHandler", "nav2_controller::FeasiblePathHandler", withoutSettings)
		}
	}
	addVettingAction(s, "follow_path", msgs.FollowPathAction, h, c.vet, s.followPath)
}

func (c *controller) vet(goal *msgs.FollowPathGoal) error {
	return cmp.Or(
		c.controllers.vet(goal.ControllerID, msgs.FollowPathInvalidController),
		c.goalCheckers.vet(goal.GoalCheckerID, msgs.FollowPathUnknown),
		c.progressCheckers.vet(goal.ProgressCheckerID, msgs.FollowPathUnknown),
		c.pathHandlers.vet(goal.PathHandlerID, msgs.FollowPathUnknown),
		vetPath(&goal.Path, msgs.FollowPathInvalidPath),
	)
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

	checker  goalChecker
	progress progressChecker
}

func (s *Sim) followPath(goal *msgs.FollowPathGoal) cycle[msgs.FollowPathResult, msgs.FollowPathFeedback] {
	return s.pursue(&goal.Path, s.controller.goalCheckers.get(goal.GoalCheckerID), s.controller.progressCheckers.get(goal.ProgressCheckerID))
}

func (s *Sim) pursue(path *msgs.Path, checker goalChecker, progress progressChecker) cycle[msgs.FollowPathResult, msgs.FollowPathFeedback] {
	points, finalYaw, err := s.pointsOf(nil, path)
	p := &pursuit{points: points, finalYaw: finalYaw, target: nearest(points, s.BelievedPose().Point), checker: checker, progress: progress}
	for i := p.target + 1; i < len(points); i++ {
		p.beyond += points[i-1].Distance(points[i])
	}
	c := &s.controller
	if now := s.node.Steady(); !c.active {
		c.active, c.progressFrom, c.progressAt, c.commandAt = true, s.sensors.odomPose.Point, now, now
	}
	c.path = points
	needsMap := path.Header.FrameID == s.config.Frames.Global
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
	c, robot, now := &s.controller, s.BelievedPose(), s.node.Steady()
	if reckoned := s.sensors.odomPose.Point; reckoned.Distance(c.progressFrom) > p.progress.radius {
		c.progressFrom, c.progressAt = reckoned, now
	} else if (now - c.progressAt).Seconds() > p.progress.seconds {
		return fail(msgs.FollowPathFailedToMakeProgress, "failed to make progress")
	}
	// Looking no farther ahead than the floor is clear, the robot cannot cut a corner into anything.
	clearance := min(s.world.Clearance(s.sensors.truePose.Point), s.costmap.Clearance(robot.Point))
	lookahead := min(max(clearance-grid.RobotRadius, shortestLookahead), longestLookahead)
	p.advance(robot.Point, lookahead)
	remaining, toEnd := robot.Distance(p.points[p.target])+p.beyond, robot.Distance(p.points[len(p.points)-1])
	turnLeft := p.checker.turnLeft(robot.Yaw, p.finalYaw)
	if c.goalRadius > 0 {
		p.checker = exactGoalChecker
	}
	var v Velocity
	switch {
	case toEnd < c.goalRadius, remaining <= c.shortBy && c.shortBy > 0:
		return nil
	case !p.checker.inPlace(toEnd, remaining):
		var open bool
		if v, open = s.steer(p, robot, min(lookahead, remaining)); !open {
			return s.tolerate(c.blocked())
		}
		v.Speed = s.body.driving.ableToStop(v.Speed, remaining)
	case math.Abs(turnLeft) > p.checker.yaw:
		v.Turn = s.turnBy(turnLeft)
	case p.checker.slowEnough(s.body.actual):
		return nil
	}
	s.command(v)
	c.commandAt = now
	feedback.DistanceToGoal, feedback.Speed = float32(remaining), float32(v.Speed)
	header := s.header(s.config.Frames.Global)
	feedback.TrackingFeedback = msgs.TrackingFeedback{
		Header: header, RobotPose: msgs.PoseStamped{Header: header, Pose: toMessage(robot)}, CurrentPathIndex: uint32(p.target),
		DistanceToGoal: float32(toEnd), Speed: feedback.Speed, RemainingPathLength: float32(remaining),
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
	v.Speed = min(topSpeed, cmp.Or(s.config.Speed, topSpeed), 0.04+2*room) * max(0, 1-off*off/(widestSteer*widestSteer))
	v.Turn = s.turnBy(off)
	if !s.world.CanDrive(s.sensors.truePose, 2*v.Speed*cyclePeriod.Seconds()) {
		v.Speed = 0
	}
	// The local costmap shows what is truly around the robot, wherever that believes itself to be.
	toWorld := robot.Onto(s.sensors.truePose)
	blocked := slices.ContainsFunc(ahead, func(p grid.Point) bool { return !s.world.Fits(moved(toWorld, p)) })
	return v, !blocked && (v.Speed > 0 || math.Abs(off) > arrivalAngle)
}

func (s *Sim) turnBy(angle float64) float64 {
	return s.body.turning.ableToStop(within(steeringGain*angle, steeringLimit), angle)
}

func (c *controller) blocked() error {
	if c.patience == 0 {
		return failure{msgs.FollowPathNoValidControl, "the way ahead is blocked"}
	}
	return failure{msgs.FollowPathPatienceExceeded, "the way ahead is blocked"}
}

// tolerate stands still, and gives up once its patience has run out.
func (s *Sim) tolerate(reason error) error {
	s.stop()
	if c := &s.controller; c.patience == 0 || c.patience > 0 && (s.node.Steady()-c.commandAt).Seconds() > c.patience {
		return reason
	}
	return errBusy
}
