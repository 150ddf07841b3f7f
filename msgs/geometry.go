package msgs

import "math"

// QuaternionFromYaw returns the rotation by yaw radians about the vertical.
func QuaternionFromYaw(yaw float64) Quaternion {
	sin, cos := math.Sincos(yaw / 2)
	return Quaternion{Z: sin, W: cos}
}

// Yaw returns the heading in radians, from -π to π. The quaternion need not have unit length.
func (q Quaternion) Yaw() float64 {
	return math.Atan2(2*(q.W*q.Z+q.X*q.Y), q.W*q.W+q.X*q.X-q.Y*q.Y-q.Z*q.Z)
}

// Mul returns the rotation r followed by q.
func (q Quaternion) Mul(r Quaternion) Quaternion {
	return Quaternion{
		X: q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		Y: q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		Z: q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		W: q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

// Rotate returns v turned by q, which must have unit length.
func (q Quaternion) Rotate(v Vector3) Vector3 {
	x, y, z := 2*(q.Y*v.Z-q.Z*v.Y), 2*(q.Z*v.X-q.X*v.Z), 2*(q.X*v.Y-q.Y*v.X)
	return Vector3{
		X: v.X + q.W*x + q.Y*z - q.Z*y,
		Y: v.Y + q.W*y + q.Z*x - q.X*z,
		Z: v.Z + q.W*z + q.X*y - q.Y*x,
	}
}

// Pose2D returns a pose on the ground.
func Pose2D(x, y, yaw float64) Pose {
	return Pose{Position: Point{X: x, Y: y}, Orientation: QuaternionFromYaw(yaw)}
}

// DistanceXY returns the distance to other, ignoring height.
func (p Point) DistanceXY(other Point) float64 {
	dx, dy := p.X-other.X, p.Y-other.Y
	return math.Sqrt(dx*dx + dy*dy)
}

// Transform returns the transform from a frame placed at p to the frame that p is given in.
func (p Pose) Transform() Transform {
	return Transform{Translation: Vector3(p.Position), Rotation: p.Orientation}
}

// IdentityTransform returns the transform that changes nothing.
func IdentityTransform() Transform { return Transform{Rotation: Quaternion{W: 1}} }

// Pose returns where the child frame of t is in its parent.
func (t Transform) Pose() Pose { return Pose{Position: Point(t.Translation), Orientation: t.Rotation} }

// Mul chains two transforms: if t is odom in map and next is base in odom, the result is base in map.
func (t Transform) Mul(next Transform) Transform {
	turned := t.Rotation.Rotate(next.Translation)
	return Transform{
		Translation: Vector3{X: t.Translation.X + turned.X, Y: t.Translation.Y + turned.Y, Z: t.Translation.Z + turned.Z},
		Rotation:    t.Rotation.Mul(next.Rotation),
	}
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	back := Quaternion{X: -t.Rotation.X, Y: -t.Rotation.Y, Z: -t.Rotation.Z, W: t.Rotation.W}
	return Transform{
		Translation: back.Rotate(Vector3{X: -t.Translation.X, Y: -t.Translation.Y, Z: -t.Translation.Z}),
		Rotation:    back,
	}
}

// Apply expresses in the parent frame of t a pose given in its child frame.
func (t Transform) Apply(p Pose) Pose { return t.Mul(p.Transform()).Pose() }
