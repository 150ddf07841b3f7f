package sim

import (
	"errors"
	"math"
	"slices"

	"btnav/internal/grid"
	"btnav/msgs"
)

func vetPath(path *msgs.Path, code uint16) error {
	if len(path.Poses) == 0 {
		return failure{code, errEmptyPath.Error()}
	}
	return nil
}

var errEmptyPath = errors.New("the path is empty")

// moved takes a point through a change of frame, which is most often none.
func moved(change grid.Pose, p grid.Point) grid.Point {
	if change == (grid.Pose{}) {
		return p
	}
	return change.Compose(grid.Pose{Point: p}).Point
}

func (s *Sim) onMap(pose msgs.PoseStamped) (grid.Pose, bool) {
	origin, known := s.origin(pose.Header.FrameID)
	return origin.Compose(fromMessage(pose.Pose)), known
}

// pointsOf appends a path's points in the map's frame. The path has some if there is no error.
func (s *Sim) pointsOf(points []grid.Point, path *msgs.Path) (_ []grid.Point, finalYaw float64, _ error) {
	if len(path.Poses) == 0 {
		return nil, 0, errEmptyPath
	}
	origin, known := s.origin(path.Header.FrameID)
	if !known {
		return nil, 0, errors.New("the path's frame is unknown")
	}
	points = slices.Grow(points, len(path.Poses))
	for i := range path.Poses {
		position := &path.Poses[i].Pose.Position
		points = append(points, moved(origin, grid.Point{X: position.X, Y: position.Y}))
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
