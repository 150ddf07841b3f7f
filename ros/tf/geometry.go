package tf

import (
	"math"

	"btnav/msgs"
)

const (
	// unitTolerance is how far tf2 lets a quaternion's squared length be from 1.
	unitTolerance = 0.01
	// farthest, in metres, keeps the sums along a chain finite.
	farthest = 1e15
)

var identity = msgs.IdentityTransform()

// normalize gives the rotation unit length and reports whether the transform is usable.
func normalize(t *msgs.Transform) bool {
	v, squared := &t.Translation, dot(t.Rotation, t.Rotation)
	if !(math.Abs(v.X)+math.Abs(v.Y)+math.Abs(v.Z) < farthest && math.Abs(squared-1) < unitTolerance) {
		return false
	}
	if math.Abs(squared-1) > 1e-12 {
		t.Rotation = blend(t.Rotation, 1/math.Sqrt(squared), msgs.Quaternion{}, 0)
	}
	return true
}

// interpolate goes in a straight line and turns the shorter way at a steady rate.
func interpolate(from, to msgs.Transform, share float64) msgs.Transform {
	a, b := from.Translation, to.Translation
	cos := dot(from.Rotation, to.Rotation)
	fromWeight, toWeight := 1-share, share
	if math.Abs(cos) < 1-1e-12 {
		angle := math.Acos(math.Abs(cos))
		sin := math.Sin(angle)
		fromWeight, toWeight = math.Sin(fromWeight*angle)/sin, math.Sin(toWeight*angle)/sin
	}
	return msgs.Transform{
		Translation: msgs.Vector3{X: a.X + share*(b.X-a.X), Y: a.Y + share*(b.Y-a.Y), Z: a.Z + share*(b.Z-a.Z)},
		Rotation:    blend(from.Rotation, fromWeight, to.Rotation, math.Copysign(toWeight, cos)),
	}
}

func dot(p, q msgs.Quaternion) float64 { return p.X*q.X + p.Y*q.Y + p.Z*q.Z + p.W*q.W }

func blend(p msgs.Quaternion, a float64, q msgs.Quaternion, b float64) msgs.Quaternion {
	return msgs.Quaternion{X: a*p.X + b*q.X, Y: a*p.Y + b*q.Y, Z: a*p.Z + b*q.Z, W: a*p.W + b*q.W}
}
