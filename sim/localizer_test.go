package sim_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

func poseOf(t msgs.Transform) grid.Pose {
	return grid.At(t.Translation.X, t.Translation.Y, t.Rotation.Yaw())
}

// transforms is the newest of each link, as a listener has them.
type transforms struct {
	mapToOdom, odomToBase grid.Pose
	fixes                 []msgs.Time
}

func watchTransforms(b *bench) *transforms {
	seen := new(transforms)
	listen(b, msgs.TFMessageMsg, "/tf", func(m *msgs.TFMessage) {
		if link := m.Transforms[0]; link.Header.FrameID == "map" {
			seen.mapToOdom, seen.fixes = poseOf(link.Transform), append(seen.fixes, link.Header.Stamp)
		} else {
			seen.odomToBase = poseOf(link.Transform)
		}
	})
	return seen
}

func (s *transforms) pose() grid.Pose { return s.mapToOdom.Compose(s.odomToBase) }

func assertNear(t *testing.T, want, got grid.Pose, within float64) {
	t.Helper()
	off := got.Minus(want)
	assert.LessOrEqual(t, max(math.Hypot(off.X, off.Y), math.Abs(off.Yaw)), within, "%v is not %v", got, want)
}

func (b *bench) sendInitialPose(p grid.Pose) {
	message := msgs.PoseWithCovarianceStamped{Header: msgs.Header{FrameID: "map"}}
	message.Pose.Pose = onMap(p).Pose
	publisher(b, msgs.PoseWithCovarianceStampedMsg, "initialpose").Publish(&message)
	b.bus.Run(1200 * time.Millisecond)
}

func (b *bench) driveTo(goal grid.Pose) ros.GoalStatus {
	status := b.follow(b.plan(goal).Path)
	b.bus.Run(1200 * time.Millisecond)
	return status
}

func TestCarriedRobotSteersByItsBelief(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	seen := watchTransforms(b)
	require.Error(t, b.Carry(grid.At(7, 5, 0)), "that is inside a rack")
	require.NoError(t, b.Carry(grid.At(2, 4, math.Pi/2)))
	require.Equal(t, ros.GoalSucceeded, b.driveTo(grid.At(4, 2, 0)))
	assertNear(t, grid.At(4, 2, 0), seen.pose(), 0.05)
	assertNear(t, grid.At(2, 6, math.Pi/2), b.Pose(), 0.05)
	assert.Equal(t, ros.GoalAborted, b.driveTo(grid.At(9, 2, 0)), "the office's wall is truly in the way")

	b.sendInitialPose(b.Pose().Plus(grid.At(0.2, 0, 0.1), 1))
	assertNear(t, b.Pose().Plus(grid.At(0.2, 0, 0.1), 1), seen.pose(), 1e-6)
	require.Equal(t, ros.GoalSucceeded, b.driveTo(grid.At(4, 2, 0)))
	assertNear(t, grid.At(4, 2, 0), b.Pose(), 0.05)
}

func TestMislocalizeGrowsLastsAndYieldsToAnInitialPose(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	seen := watchTransforms(b)
	b.Mislocalize(grid.At(1, 0, 0.4), 4*time.Second, 6*time.Second)
	b.bus.Run(2010 * time.Millisecond)
	assertNear(t, grid.At(2.5, 2, 0.2), seen.pose(), 1e-6)
	assertNear(t, grid.At(2.25, 2, 0.1), b.BelievedPose(), 0.01) // AMCL's stamps are a second ahead
	b.bus.Run(3 * time.Second)
	assertNear(t, grid.At(3, 2, 0.4), seen.pose(), 1e-6)
	b.bus.Run(1100 * time.Millisecond)
	assertNear(t, b.Pose(), seen.pose(), 1e-6)

	b.Mislocalize(grid.At(1, 0, 0), 0, 0)
	b.sendInitialPose(grid.At(9, 3, 1))
	assertNear(t, grid.At(9, 3, 1), seen.pose(), 1e-6)
	assert.Equal(t, grid.WarehouseStart, b.Pose())
}

func TestOnlyARestartedLocalizerWaitsForAnInitialPose(t *testing.T) {
	for _, kind := range []sim.Localizer{sim.AMCL, sim.SlamToolbox} {
		b := newBench(t, msgs.Jazzy, sim.Config{Localizer: kind})
		b.RestartLocalizer()
		seen := watchTransforms(b)
		b.bus.Run(time.Second)
		assert.Empty(t, seen.fixes)
		b.sendInitialPose(b.Pose())
		assert.True(t, b.Localized())
		b.SetLocalized(false)
		b.sendInitialPose(grid.At(9, 3, 1))
		b.SetLocalized(true)
		b.bus.Run(time.Second)
		assertNear(t, b.Pose(), seen.pose(), 1e-6)
	}
}

func TestSlowAndSilentLocalizersStillServeTheServers(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{Traits: sim.Traits{LocalizerPeriod: 2}})
	seen := watchTransforms(b)
	require.Equal(t, ros.GoalSucceeded, b.driveTo(grid.At(5, 2, 0)))
	assert.Equal(t, 2*time.Second, seen.fixes[1].Sub(seen.fixes[0]))
	assert.LessOrEqual(t, slices.Max(seen.fixes), b.client.Now())

	b = newBench(t, msgs.Jazzy, sim.Config{Localizer: sim.OnMotion})
	seen = watchTransforms(b)
	b.bus.Run(30 * time.Second)
	assert.Len(t, seen.fixes, 1)
	require.Equal(t, ros.GoalSucceeded, b.driveTo(grid.At(5, 2, 0)))
	assert.Greater(t, len(seen.fixes), 50)
}

func TestOdometryDriftsByItsSeedAndTheLocalizerMakesUpForIt(t *testing.T) {
	reckoned := func(seed uint64) grid.Pose {
		b := newBench(t, msgs.Jazzy, sim.Config{Traits: sim.Traits{Seed: seed, OdometryDrift: 0.03}})
		seen := watchTransforms(b)
		require.Equal(t, ros.GoalSucceeded, b.driveTo(grid.At(12, 3, 0)))
		assertNear(t, b.Pose(), seen.pose(), 1e-6)
		return grid.WarehouseStart.Compose(seen.odomToBase)
	}
	first := reckoned(1)
	assert.Greater(t, first.Distance(grid.Point{X: 12, Y: 3}), 0.3)
	assert.Equal(t, first, reckoned(1))
	assert.NotEqual(t, first, reckoned(2))
}

func latest[T any](b *bench, kind msgs.Type[T], topic string, qos ros.QoS) (message *T) {
	subscription, err := ros.Subscribe(b.client, kind, topic, qos, ros.Prompt, func(m *T) { message = m })
	require.NoError(b.t, err)
	defer subscription.Close()
	require.True(b.t, b.bus.RunUntil(time.Second, func() bool { return message != nil }), topic)
	return message
}

func TestEveryRayEndsOnAWallHoweverTheLidarIsMounted(t *testing.T) {
	for _, lidar := range []sim.Lidar{{}, {Pose: grid.At(0.15, -0.1, 2), FieldOfView: 4, Rays: 500}, {Pose: grid.At(0.1, 0, 1), UpsideDown: true, FieldOfView: 3}} {
		b := newBench(t, msgs.Jazzy, sim.Config{Start: grid.At(5, 3, 0.7), Traits: sim.Traits{Lidar: lidar}})
		mount := latest(b, msgs.TFMessageMsg, "/tf_static", ros.LatchedQoS).Transforms[0].Transform
		scan, hits := latest(b, msgs.LaserScanMsg, "scan", ros.DefaultQoS), 0
		cellAt := func(i int, reach float64) grid.Cell {
			sin, cos := math.Sincos(float64(scan.AngleMin) + float64(i)*float64(scan.AngleIncrement))
			p := mount.Apply(msgs.Pose2D(reach*cos, reach*sin, 0)).Position
			return b.Map().CellAt(b.Pose().Compose(grid.At(p.X, p.Y, 0)).Point)
		}
		for i, reach := range scan.Ranges {
			if reach <= scan.RangeMax {
				hits++
				require.Equal(t, grid.Occupied, cellAt(i, float64(reach)+1e-4), "ray %d", i)
				for before := 0.0; before < float64(reach)-1e-4; before += 0.01 {
					require.Equal(t, grid.Free, cellAt(i, before), "ray %d", i)
				}
			}
		}
		assert.Greater(t, hits, len(scan.Ranges)*3/4)
	}
}

func TestScanHasNoiseAndMissesWhatWasRemoved(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{Start: grid.At(5, 5, 0), Traits: sim.Traits{Lidar: sim.Lidar{Noise: 0.01}}})
	ahead := func() float32 { return latest(b, msgs.LaserScanMsg, "scan", ros.DefaultQoS).Ranges[180] }
	first := ahead()
	assert.InDelta(t, 1.5, first, 0.05)
	assert.NotEqual(t, first, ahead())
	b.Remove(grid.NewBox(6.4, 4.5, 8, 5.8))
	assert.InDelta(t, 3.1, ahead(), 0.05)
	assert.Equal(t, grid.Occupied, b.Map().CellAt(grid.Point{X: 7, Y: 5}))
}

func TestKeepoutIsPublishedAndAvoidedButNotSeen(t *testing.T) {
	zone := grid.NewBox(3.5, 1, 4.5, 3)
	b := newBench(t, msgs.Jazzy, sim.Config{Traits: sim.Traits{Keepout: []grid.Box{zone}}})
	valueAt := func(topic string, x, y float64) int8 {
		m := latest(b, msgs.OccupancyGridMsg, topic, ros.LatchedQoS)
		cell := func(metres float64) int { return int(metres / float64(m.Info.Resolution)) }
		return m.Data[cell(y-m.Info.Origin.Position.Y)*int(m.Info.Width)+cell(x-m.Info.Origin.Position.X)]
	}
	mask := latest(b, msgs.CostmapFilterInfoMsg, "keepout_costmap_filter_info", ros.LatchedQoS).FilterMaskTopic
	assert.Equal(t, []int8{100, 0}, []int8{valueAt(mask, 4, 2), valueAt(mask, 7, 5)})
	assert.Equal(t, []int8{0, 100}, []int8{valueAt("map", 4, 2), valueAt("map", 7, 5)})
	assert.Equal(t, []int8{100, 99}, []int8{valueAt("global_costmap/costmap", 4, 2), valueAt("global_costmap/costmap", 3.4, 2)})
	assert.Greater(t, latest(b, msgs.LaserScanMsg, "scan", ros.DefaultQoS).Ranges[180], float32(5))
	poses := b.plan(grid.At(6, 2, 0)).Path.Poses
	require.NotEmpty(t, poses)
	for _, pose := range poses {
		require.Positive(t, zone.Distance(grid.Point{X: pose.Pose.Position.X, Y: pose.Pose.Position.Y}))
	}
	drive := &msgs.DriveOnHeadingGoal{Target: msgs.Point{X: 2}, Speed: 0.3}
	assert.Equal(t, ros.GoalSucceeded, act(b, msgs.DriveOnHeadingAction, "drive_on_heading", drive).Status)
}
