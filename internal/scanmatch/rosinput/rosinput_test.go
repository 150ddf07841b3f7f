package rosinput_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
)

func TestRaysPointWhereTheMountTurnsThem(t *testing.T) {
	message := msgs.LaserScan{AngleMin: -1, AngleIncrement: 0.5, RangeMax: 10, Ranges: []float32{1, 1, 1, 1}}
	for name, flip := range map[string]msgs.Quaternion{"upright": {W: 1}, "rolled over": {X: 1}, "pitched over": {Y: 1}} {
		mount := msgs.Transform{Translation: msgs.Vector3{X: 0.3, Y: -0.2, Z: 1}, Rotation: msgs.QuaternionFromYaw(0.7).Mul(flip)}
		scan, err := rosinput.Scan(&message, mount, msgs.IdentityTransform())
		require.NoError(t, err)
		for i := range message.Ranges {
			sin, cos := math.Sincos(-1 + 0.5*float64(i))
			want := mount.Apply(msgs.Pose2D(cos, sin, 0)).Position
			got := scan.Mount.Compose(grid.At(0, 0, scan.AngleMin+float64(i)*scan.AngleIncrement)).Ahead(1)
			assert.InDeltaSlice(t, []float64{want.X, want.Y}, []float64{got.X, got.Y}, 1e-9, name)
		}
	}
}

func TestTiltedScannerIsRefused(t *testing.T) {
	sin, cos := math.Sincos(math.Pi / 12)
	message := msgs.LaserScan{Header: msgs.Header{FrameID: "cliff"}}
	_, err := rosinput.Scan(&message, msgs.Transform{Rotation: msgs.Quaternion{Y: sin, W: cos}}, msgs.IdentityTransform())
	assert.ErrorContains(t, err, `"cliff" is tilted by 30°`)
}

func TestMapLiesWhereNav2PutsIt(t *testing.T) {
	m, err := rosinput.Map(&msgs.OccupancyGrid{
		Info: msgs.MapMetaData{Width: 2, Height: 1, Resolution: 0.1, Origin: msgs.Pose2D(5, 6, 1.5)},
		Data: []int8{100, 0},
	})
	require.NoError(t, err)
	assert.False(t, m.Free(grid.Point{X: 5.05, Y: 6.05}))
	assert.True(t, m.Free(grid.Point{X: 5.15, Y: 6.05}))
}
