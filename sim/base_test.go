package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/sim"
)

func TestBaseObeysCmdVelUntilItStops(t *testing.T) {
	forward := msgs.Twist{Linear: msgs.Vector3{X: 0.4}}
	plain := newBench(t, msgs.Jazzy, sim.Config{BaseOnly: true})
	publisher(plain, msgs.TwistMsg, "cmd_vel").Publish(&forward)
	stamped := newBench(t, msgs.Kilted, sim.Config{BaseOnly: true, StampedCmdVel: true})
	publisher(stamped, msgs.TwistStampedMsg, "cmd_vel").Publish(&msgs.TwistStamped{Twist: forward})
	for _, b := range []*bench{plain, stamped} {
		var odometry msgs.Odometry
		listen(b, msgs.OdometryMsg, "odom", func(m *msgs.Odometry) { odometry = *m })
		b.bus.Run(3 * time.Second)
		assert.InDelta(t, 2.2, b.Pose().X, 1e-6)
		assert.InDelta(t, 0.2, odometry.Pose.Pose.Position.X, 1e-6)
		assert.Zero(t, odometry.Twist.Twist)
		assert.Empty(t, b.Servers())
	}
}

func TestWallsStopTheBase(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{BaseOnly: true})
	b.AddObstacle(grid.NewBox(3, 0, 3.1, 4))
	commands := publisher(b, msgs.TwistMsg, "cmd_vel")
	for range 50 {
		commands.Publish(&msgs.Twist{Linear: msgs.Vector3{X: 9}})
		b.bus.Run(100 * time.Millisecond)
	}
	assert.InDelta(t, 3-grid.RobotRadius, b.Pose().X, 0.06)
}

func TestScanSeesObstaclesSentAsEvents(t *testing.T) {
	b := newBench(t, msgs.Jazzy, sim.Config{})
	var ahead, right float32
	listen(b, msgs.LaserScanMsg, "scan", func(m *msgs.LaserScan) { ahead, right = m.Ranges[180], m.Ranges[90] })
	events := publisher(b, msgs.StringMsg, "sim/event")
	events.Publish(&msgs.String{Data: "{do: obstacle}"})
	events.Publish(&msgs.String{Data: "{do: obstacle, box: [5, 1, 6, 3]}"})
	b.bus.Run(time.Second)
	assert.InDelta(t, 3, ahead, 0.06)
	assert.InDelta(t, 2, right, 0.06)
	assert.Len(t, b.Obstacles(), 1)
}

func TestLocalizersStampDifferently(t *testing.T) {
	const offset = time.Hour
	for localizer, lead := range map[sim.Localizer]time.Duration{sim.AMCL: time.Second, sim.SlamToolbox: 200 * time.Millisecond, sim.NoLocalizer: 0} {
		b := newBench(t, msgs.Jazzy, sim.Config{Localizer: localizer, ClockOffset: offset})
		var stamps []msgs.Time
		listen(b, msgs.TFMessageMsg, "/tf", func(m *msgs.TFMessage) {
			if m.Transforms[0].Header.FrameID == "map" {
				stamps = append(stamps, m.Transforms[0].Header.Stamp)
			}
		})
		b.bus.Run(time.Second + 10*time.Millisecond)
		if localizer == sim.NoLocalizer {
			assert.Empty(t, stamps)
			continue
		}
		require.NotEmpty(t, stamps)
		last, count := stamps[len(stamps)-1], len(stamps)
		assert.InDelta(t, (offset + lead).Seconds(), last.Sub(b.client.Now()).Seconds(), 0.05)
		b.SetScan(false)
		b.bus.Run(time.Second)
		assert.Equal(t, last, stamps[len(stamps)-1])
		assert.Equal(t, localizer == sim.SlamToolbox, len(stamps) > count, "only slam_toolbox repeats itself")
	}
}
