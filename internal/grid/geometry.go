package grid

import (
	"fmt"
	"math"

	"go.yaml.in/yaml/v3"

	"btnav/internal/yamlfile"
)

// Point is a position in metres.
type Point struct{ X, Y float64 }

// Distance is the length of the straight line to another point.
func (p Point) Distance(to Point) float64 {
	dx, dy := to.X-p.X, to.Y-p.Y
	return math.Sqrt(dx*dx + dy*dy)
}

// Bearing is the direction in which another point lies.
func (p Point) Bearing(to Point) float64 { return math.Atan2(to.Y-p.Y, to.X-p.X) }

// Pose is a position and a heading in radians.
type Pose struct {
	Point
	Yaw float64
}

// At returns the pose with these coordinates.
func At(x, y, yaw float64) Pose { return Pose{Point{x, y}, yaw} }

// Wrap brings an angle into [-π, π].
func Wrap(angle float64) float64 {
	if math.Abs(angle) <= math.Pi {
		return angle // Remainder is slow
	}
	return math.Remainder(angle, 2*math.Pi)
}

// Ahead is the point that far along the heading; a negative distance lies behind.
func (p Pose) Ahead(distance float64) Point {
	sin, cos := math.Sincos(p.Yaw)
	return Point{p.X + distance*cos, p.Y + distance*sin}
}

// Compose takes a pose that is given relative to p into the frame that p is in.
func (p Pose) Compose(local Pose) Pose {
	sin, cos := math.Sincos(p.Yaw)
	return At(p.X+local.X*cos-local.Y*sin, p.Y+local.X*sin+local.Y*cos, Wrap(p.Yaw+local.Yaw))
}

// Plus adds each coordinate of an offset, times share.
func (p Pose) Plus(offset Pose, share float64) Pose {
	return At(p.X+share*offset.X, p.Y+share*offset.Y, Wrap(p.Yaw+share*offset.Yaw))
}

// Minus is the offset that takes from to p.
func (p Pose) Minus(from Pose) Pose { return p.Plus(from, -1) }

// Onto is the change of frame that takes p onto another pose: p.Onto(q).Compose(p) is q.
func (p Pose) Onto(other Pose) Pose {
	if p == other {
		return Pose{} // exactly
	}
	return other.Compose(p.Inverse())
}

// Finite reports whether every coordinate is a number.
func (p Pose) Finite() bool { return !math.IsNaN(0 * (p.X + p.Y + p.Yaw)) }

// Inverse is the pose that undoes p.
func (p Pose) Inverse() Pose { return Pose{Yaw: -p.Yaw}.Compose(At(-p.X, -p.Y, 0)) }

func (p Pose) String() string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", p.X, p.Y, p.Yaw) }

// UnmarshalYAML reads [x, y] or [x, y, yaw]. It lets .nan through, for tests of bad goals.
func (p *Pose) UnmarshalYAML(node *yaml.Node) error {
	numbers := yamlfile.Numbers(node)
	if len(numbers) < 2 || len(numbers) > 3 {
		return fmt.Errorf("must be the numbers [x, y] or [x, y, yaw], not %s", yamlfile.Describe(node))
	}
	numbers = append(numbers, 0)
	*p = At(numbers[0], numbers[1], numbers[2])
	return nil
}

// Box is a rectangle along the map's axes.
type Box struct{ Min, Max Point }

// NewBox takes two opposite corners in either order.
func NewBox(x0, y0, x1, y1 float64) Box {
	return Box{Point{min(x0, x1), min(y0, y1)}, Point{max(x0, x1), max(y0, y1)}}
}

// Distance is 0 for a point inside the box.
func (b Box) Distance(p Point) float64 {
	return p.Distance(Point{min(max(p.X, b.Min.X), b.Max.X), min(max(p.Y, b.Min.Y), b.Max.Y)})
}

// UnmarshalYAML reads [x0, y0, x1, y1].
func (b *Box) UnmarshalYAML(node *yaml.Node) error {
	n := yamlfile.Numbers(node)
	if len(n) != 4 || math.IsNaN(0*(n[0]+n[1]+n[2]+n[3])) {
		return fmt.Errorf("must be the four finite numbers [x0, y0, x1, y1], not %s", yamlfile.Describe(node))
	}
	*b = NewBox(n[0], n[1], n[2], n[3])
	return nil
}
