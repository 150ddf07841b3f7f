package msgs_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

func TestDistros(t *testing.T) {
	for distro := range msgs.Lyrical + 1 {
		parsed, err := msgs.ParseDistro(strings.ToUpper(distro.String()))
		require.NoError(t, err)
		assert.Equal(t, distro, parsed)
	}
	_, err := msgs.ParseDistro("foxy")
	assert.EqualError(t, err, `unknown ROS distro "foxy": use one of humble, jazzy, kilted, lyrical, rolling`)
	assert.Equal(t, "jazzy, lyrical", msgs.ClearCostmapAroundPoseSrv.Distros.String())
	assert.True(t, msgs.Distros(0).Has(msgs.AnyDistro))
}

func TestEveryErrorCodeHasAName(t *testing.T) {
	interfaces, err := schema.Builtin()
	require.NoError(t, err)
	for _, in := range interfaces {
		if in.Category != "action" {
			continue
		}
		for _, constant := range in.Parts[1].Constants {
			if code, err := strconv.ParseUint(constant.Value, 10, 16); err == nil {
				assert.NotContains(t, msgs.ErrorName(uint16(code)), constant.Value, in.Name)
			}
		}
	}
	assert.Equal(t, "no valid path", msgs.ErrorName(208))
	assert.Equal(t, "error 4242", msgs.ErrorName(4242))
	assert.Equal(t, "dock not detected", msgs.DockRobotAction.ErrorName(904))
	assert.Equal(t, "timed out", msgs.FollowObjectAction.ErrorName(904))
}

func assertNear(t assert.TestingT, want, got msgs.Pose) {
	flat := func(p msgs.Pose) []float64 {
		return []float64{p.Position.X, p.Position.Y, p.Position.Z, p.Orientation.X, p.Orientation.Y, p.Orientation.Z, p.Orientation.W}
	}
	assert.InDeltaSlice(t, flat(want), flat(got), 1e-9)
}

func TestGeometry(t *testing.T) {
	robot := msgs.Pose2D(1, 2, math.Pi/2)
	ahead := robot.Transform().Apply(msgs.Pose2D(3, 0, 0.25))
	assertNear(t, msgs.Pose2D(1, 5, math.Pi/2+0.25), ahead)
	assert.InDelta(t, math.Pi/2+0.25, ahead.Orientation.Yaw(), 1e-12)
	assert.InDelta(t, math.Pi/2, msgs.Quaternion{Z: 3, W: 3}.Yaw(), 1e-12)
	assert.Equal(t, 5.0, msgs.Point{X: 4, Y: 6, Z: 9}.DistanceXY(robot.Position))

	// A third of a turn about the diagonal takes x to y, y to z and z to x.
	third := msgs.Quaternion{X: 0.5, Y: 0.5, Z: 0.5, W: 0.5}
	assert.Equal(t, msgs.Vector3{X: 3, Y: 1, Z: 2}, third.Rotate(msgs.Vector3{X: 1, Y: 2, Z: 3}))
}

func TestTransformsFormAGroup(t *testing.T) {
	transforms := rapid.Map(rapid.SliceOfN(rapid.Float64Range(-10, 10), 6, 6), func(v []float64) msgs.Transform {
		q := v[3:]
		length := math.Sqrt(q[0]*q[0] + q[1]*q[1] + q[2]*q[2] + 1)
		return msgs.Transform{
			Translation: msgs.Vector3{X: v[0], Y: v[1], Z: v[2]},
			Rotation:    msgs.Quaternion{X: q[0] / length, Y: q[1] / length, Z: q[2] / length, W: 1 / length},
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b, pose := transforms.Draw(t, "a"), transforms.Draw(t, "b"), transforms.Draw(t, "pose").Pose()
		assertNear(t, a.Apply(b.Apply(pose)), a.Mul(b).Apply(pose))
		assertNear(t, msgs.IdentityTransform().Pose(), a.Inverse().Mul(a).Pose())
	})
}
