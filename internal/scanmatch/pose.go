package scanmatch

import (
	"math"

	"btnav/internal/grid"
)

const degree = math.Pi / 180

// tolerance is how far two poses may differ.
type tolerance struct{ metres, radians float64 }

func (t tolerance) covers(a, b Pose) bool {
	return a.Distance(b.Point) <= t.metres && math.Abs(grid.Wrap(a.Yaw-b.Yaw)) <= t.radians
}

// transform is a pose made ready to move many points.
type transform struct{ x, y, cos, sin float64 }

// transformOf multiplies its results by scale.
func transformOf(p Pose, scale float64) transform {
	sin, cos := math.Sincos(p.Yaw)
	return transform{p.X * scale, p.Y * scale, cos * scale, sin * scale}
}

func (t transform) apply(p Point) Point {
	return Point{X: t.x + p.X*t.cos - p.Y*t.sin, Y: t.y + p.X*t.sin + p.Y*t.cos}
}

// relative is the pose b as seen from a.
func relative(a, b Pose) Pose { return a.Inverse().Compose(b) }

func finite(p Pose) bool { return !math.IsNaN(0 * (p.X + p.Y + p.Yaw)) }
