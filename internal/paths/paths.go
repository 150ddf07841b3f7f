// Package paths measures and compares paths and lists of goals.
package paths

import (
	"math"
	"slices"

	"btnav/msgs"
)

// Poses returns a path's poses; a nil path has none.
func Poses(path *msgs.Path) []msgs.PoseStamped {
	if path == nil {
		return nil
	}
	return path.Poses
}

// SameList compares two lists, at no cost if they are one and the same.
func SameList[T comparable](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// SamePath compares two paths, stamps included.
func SamePath(a, b *msgs.Path) bool {
	return a == b || a != nil && b != nil && a.Header == b.Header && SameList(a.Poses, b.Poses)
}

// SameGoals compares two lists of goals, stamps included.
func SameGoals(a, b msgs.Goals) bool { return a.Header == b.Header && SameList(a.Goals, b.Goals) }

// Gap is the straight-line distance between two poses of one frame.
func Gap(a, b *msgs.PoseStamped) float64 { return a.Pose.Position.DistanceXY(b.Pose.Position) }

// Length is the distance along some poses.
func Length(poses []msgs.PoseStamped) (length float64) {
	for i := 1; i < len(poses); i++ {
		length += Gap(&poses[i-1], &poses[i])
	}
	return length
}

// Beyond walks from a pose in steps of 1 or -1, and returns the first index that is more than
// distance along the way. If there is none, that is len(poses) or -1.
func Beyond(poses []msgs.PoseStamped, from, step int, distance float64) int {
	i := from + step
	for ; 0 <= i && i < len(poses); i += step {
		if distance -= Gap(&poses[i-step], &poses[i]); distance < 0 {
			break
		}
	}
	return i
}

// Cursor follows the robot along a path, so that a path that crosses itself is not cut short.
type Cursor struct {
	path *msgs.Path
	at   int
}

// Nearest finds the pose of a path, which must have some, that is nearest to the given one. It
// looks window metres on from its last answer, or everywhere if window is negative or infinite.
// A radian of turn counts as turnWeight metres.
func (c *Cursor) Nearest(path *msgs.Path, pose msgs.Pose, window, turnWeight float64) int {
	bounded := window >= 0 && !math.IsInf(window, 1)
	if !bounded || !SamePath(path, c.path) {
		c.at = 0
	}
	c.path = path
	end := len(path.Poses)
	if bounded {
		end = Beyond(path.Poses, c.at, 1, window)
	}
	best := math.Inf(1)
	for i := c.at; i < end; i++ {
		candidate := &path.Poses[i].Pose
		distance := candidate.Position.DistanceXY(pose.Position)
		if turnWeight != 0 {
			distance = math.Hypot(distance, turnWeight*Turn(candidate.Orientation, pose.Orientation))
		}
		if distance < best {
			best, c.at = distance, i
		}
	}
	return c.at
}

// Turn is the angle between two headings, from 0 to π.
func Turn(a, b msgs.Quaternion) float64 { return math.Abs(math.Remainder(a.Yaw()-b.Yaw(), 2*math.Pi)) }

// Stretch makes a path of a part of another, anew only when that part changes.
type Stretch struct {
	whole, part *msgs.Path
	from, to    int
}

// Of returns the poses from one index up to, but not including, another.
func (s *Stretch) Of(whole *msgs.Path, from, to int) *msgs.Path {
	if to-from == len(Poses(whole)) {
		return whole
	}
	if whole != s.whole || from != s.from || to != s.to {
		*s = Stretch{whole: whole, from: from, to: to, part: &msgs.Path{Header: whole.Header, Poses: whole.Poses[from:to:to]}}
	}
	return s.part
}

// Deviation is the farthest that a path strays from an earlier one, or ends from its end. It is
// infinite if either is empty. It walks along both once, so it may overstate but never understates.
func Deviation(path, earlier []msgs.PoseStamped) float64 {
	if len(path) == 0 || len(earlier) == 0 {
		return math.Inf(1)
	}
	// Where the paths part, it looks some poses ahead, to get past a turn at a waypoint.
	const lookAhead, coincident = 32, 0.1
	at := NearestTo(earlier, path[0].Pose.Position)
	worst := Gap(&path[len(path)-1], &earlier[len(earlier)-1])
	for i := range path {
		gap := Gap(&path[i], &earlier[at])
		for next := at + 1; next < min(at+lookAhead, len(earlier)); next++ {
			if nearer := Gap(&path[i], &earlier[next]); nearer <= gap {
				at, gap = next, nearer
			} else if gap < coincident {
				break
			}
		}
		worst = max(worst, gap)
	}
	return worst
}

// NearestTo is the index of the first pose that is nearest to a point.
func NearestTo(poses []msgs.PoseStamped, point msgs.Point) (nearest int) {
	best := math.Inf(1)
	for i := range poses {
		if distance := poses[i].Pose.Position.DistanceXY(point); distance < best {
			best, nearest = distance, i
		}
	}
	return nearest
}
