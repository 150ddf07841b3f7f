package sim

import (
	"errors"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// costmapPatience is how long a planner after Humble waits for its costmap.
	costmapPatience = time.Second
	smoothingPasses = 6
	// goalTolerance is how far from an occupied goal a path may end, as in Nav2's samples.
	goalTolerance = 0.5
	// throughPosesCodes turns an error code of ComputePathToPose into ComputePathThroughPoses'.
	throughPosesCodes = msgs.ComputePathThroughPosesUnknown - msgs.ComputePathToPoseUnknown
)

// planningErrors are NavFn's, which with a tolerance calls no place occupied.
var planningErrors = map[error]uint16{
	grid.ErrStartOffMap:   msgs.ComputePathToPoseStartOutsideMap,
	grid.ErrGoalOffMap:    msgs.ComputePathToPoseGoalOutsideMap,
	grid.ErrStartOccupied: msgs.ComputePathToPoseNoValidPath,
	grid.ErrGoalOccupied:  msgs.ComputePathToPoseNoValidPath,
	grid.ErrNoPath:        msgs.ComputePathToPoseNoValidPath,
}

type planner struct {
	// costmapBlank is a global costmap that was cleared with no pose to fill it again from.
	costmapBlank bool
	scratch      []grid.Point
}

func (s *Sim) planToPose(goal *msgs.ComputePathToPoseGoal) cycle[msgs.ComputePathToPoseResult, msgs.ComputePathToPoseFeedback] {
	stops := append(goal.Viapoints, goal.Goal)
	return func(elapsed time.Duration, result *msgs.ComputePathToPoseResult, _ *msgs.ComputePathToPoseFeedback) error {
		return s.plan(&result.Path, goal.UseStart, goal.Start, stops, elapsed)
	}
}

func (s *Sim) planThroughPoses(goal *msgs.ComputePathThroughPosesGoal) cycle[msgs.ComputePathThroughPosesResult, msgs.ComputePathThroughPosesFeedback] {
	return func(elapsed time.Duration, result *msgs.ComputePathThroughPosesResult, _ *msgs.ComputePathThroughPosesFeedback) error {
		if len(goal.Goals.Goals) == 0 {
			return fail(msgs.ComputePathThroughPosesNoViapointsGiven, "no poses were given")
		}
		result.LastReachedIndex = msgs.ComputePathThroughPosesAllGoals
		err := s.plan(&result.Path, goal.UseStart, goal.Start, goal.Goals.Goals, elapsed)
		if reason, ok := errors.AsType[failure](err); ok {
			return failure{reason.code + throughPosesCodes, reason.text}
		}
		return err
	}
}

func (s *Sim) plan(path *msgs.Path, useStart bool, start msgs.PoseStamped, stops []msgs.PoseStamped, elapsed time.Duration) error {
	from, known := s.latestPose()
	s.planner.costmapBlank = s.planner.costmapBlank && !known
	switch {
	case s.planner.costmapBlank && (s.distro() == msgs.Humble || elapsed < costmapPatience):
		return errBusy
	case s.planner.costmapBlank:
		return fail(msgs.ComputePathToPoseTimeout, "the costmap was not updated in time")
	case useStart:
		from, known = s.onMap(start)
	}
	if !known {
		return fail(msgs.ComputePathToPoseTFError, "the start pose is not known in the frame %s", s.config.Frames.Global)
	}
	points := s.planner.scratch[:0]
	for _, stop := range stops {
		to, known := s.onMap(stop)
		if !known {
			return fail(msgs.ComputePathToPoseTFError, "the goal's frame %q is unknown", stop.Header.FrameID)
		}
		to.Point = s.floor.NearestFit(to.Point, goalTolerance)
		var err error
		// Each leg begins with the point that the last one ended on.
		if points, err = s.floor.Plan(points[:max(len(points)-1, 0)], from.Point, to.Point); err != nil {
			return fail(planningErrors[err], "%v: from %v to %v", err, from, to)
		}
		from = to
	}
	s.planner.scratch = points
	*path = s.pathAlong(points, from.Yaw)
	return nil
}

func (s *Sim) onMap(pose msgs.PoseStamped) (grid.Pose, bool) {
	origin, known := s.origin(pose.Header.FrameID)
	return origin.Compose(fromMessage(pose.Pose)), known
}

// pointsOf appends a path's points in the map's frame. The path has some if there is no error.
func (s *Sim) pointsOf(points []grid.Point, path *msgs.Path) (_ []grid.Point, finalYaw float64, _ error) {
	if len(path.Poses) == 0 {
		return nil, 0, errors.New("the path is empty")
	}
	origin, known := s.origin(path.Header.FrameID)
	if !known {
		return nil, 0, errors.New("the path's frame is unknown")
	}
	points = slices.Grow(points, len(path.Poses))
	for i := range path.Poses {
		position := &path.Poses[i].Pose.Position
		point := grid.Point{X: position.X, Y: position.Y}
		if origin != (grid.Pose{}) {
			point = origin.Compose(grid.Pose{Point: point}).Point
		}
		points = append(points, point)
	}
	return points, origin.Yaw + path.Poses[len(path.Poses)-1].Pose.Orientation.Yaw(), nil
}

// pathAlong turns each pose toward the next, and the last to finalYaw.
func (s *Sim) pathAlong(points []grid.Point, finalYaw float64) msgs.Path {
	path := msgs.Path{Header: s.header(s.config.Frames.Global), Poses: make([]msgs.PoseStamped, len(points))}
	facing := msgs.QuaternionFromYaw(finalYaw)
	for i, p := range slices.Backward(points) {
		if i+1 < len(points) {
			// The half-angle identities spare an arctangent, a sine and a cosine for each pose.
			if length := p.Distance(points[i+1]); length > 0 {
				cos := within((points[i+1].X-p.X)/length, 1)
				facing = msgs.Quaternion{Z: math.Copysign(math.Sqrt((1-cos)/2), points[i+1].Y-p.Y), W: math.Sqrt((1 + cos) / 2)}
			}
		}
		pose := &path.Poses[i]
		pose.Header, pose.Pose.Position, pose.Pose.Orientation = path.Header, msgs.Point{X: p.X, Y: p.Y}, facing
	}
	return path
}

func (s *Sim) smoothPath(goal *msgs.SmoothPathGoal) cycle[msgs.SmoothPathResult, msgs.SmoothPathFeedback] {
	return func(_ time.Duration, result *msgs.SmoothPathResult, _ *msgs.SmoothPathFeedback) error {
		points, finalYaw, err := s.pointsOf(s.planner.scratch[:0], &goal.Path)
		if err != nil {
			return fail(msgs.SmoothPathInvalidPath, "%v", err)
		}
		s.smooth(points)
		blocked := s.firstBlocked(points) >= 0
		if goal.CheckForCollisions && blocked {
			return fail(msgs.SmoothPathSmoothedPathInCollision, "the smoothed path is blocked")
		}
		result.Path, result.WasCompleted = s.pathAlong(points, finalYaw), !blocked || s.distro() > msgs.Humble
		return nil
	}
}

// smooth draws each point toward its neighbours, but leaves the ends and any place where the
// path doubles back, and moves no point to where the robot does not fit.
func (s *Sim) smooth(points []grid.Point) {
	for range smoothingPasses {
		for i := 1; i+1 < len(points); i++ {
			a, p, b := points[i-1], points[i], points[i+1]
			drawn := grid.Point{X: (a.X + 2*p.X + b.X) / 4, Y: (a.Y + 2*p.Y + b.Y) / 4}
			onward := (p.X-a.X)*(b.X-p.X)+(p.Y-a.Y)*(b.Y-p.Y) >= 0
			if bent := math.Abs(drawn.X-p.X)+math.Abs(drawn.Y-p.Y) > 1e-3; bent && onward && s.floor.Fits(drawn) {
				points[i] = drawn
			}
		}
	}
}

// isPathValid checks from the pose nearest the robot on. Like Nav2 before Lyrical, it calls a
// path valid when it does not know where the robot is.
func (s *Sim) isPathValid(request *msgs.IsPathValidRequest, response *msgs.IsPathValidResponse) bool {
	points, _, err := s.pointsOf(s.planner.scratch[:0], &request.Path)
	robot, known := s.latestPose()
	switch {
	case err != nil:
	case !known:
		response.IsValid = s.distro() < msgs.Lyrical
	default:
		from := nearest(points, robot.Point)
		blocked := s.firstBlocked(points[from:])
		response.Success, response.IsValid = true, blocked < 0
		if blocked >= 0 && s.distro() >= msgs.Lyrical {
			response.InvalidPoseIndices = []int32{int32(from + blocked)}
		}
	}
	return response.IsValid
}

func (s *Sim) firstBlocked(points []grid.Point) int {
	return slices.IndexFunc(points, func(p grid.Point) bool { return !s.floor.Fits(p) })
}

// nearest is where a robot joins a path. Of several passes that come about as near, it takes
// the first, so that a round trip is not over before it has begun.
func nearest(points []grid.Point, robot grid.Point) int {
	const asNear = 0.3
	least := math.Inf(1)
	for _, p := range points {
		if distance := robot.Distance(p); distance < least {
			least = distance
		}
	}
	i := max(slices.IndexFunc(points, func(p grid.Point) bool { return robot.Distance(p) <= least+asNear }), 0)
	for i+1 < len(points) && robot.Distance(points[i+1]) < robot.Distance(points[i]) {
		i++
	}
	return i
}
