package tf_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros/tf"
)

const (
	epoch = msgs.Time(1_700_000_000 * time.Second)
	tick  = 100 * time.Millisecond
	limit = time.Second
)

func link(parent, child string, stamp msgs.Time, x, y, yaw float64) msgs.TransformStamped {
	return msgs.TransformStamped{
		Header:       msgs.Header{Stamp: stamp, FrameID: parent},
		ChildFrameID: child,
		Transform:    msgs.Pose2D(x, y, yaw).Transform(),
	}
}

// robot drives along x at 1 m/s. Each source gives its next stamp, or zero for silence.
type robot struct {
	*tf.Buffer
	chain               *tf.Chain
	now                 time.Duration
	clock               msgs.Time
	odometry, localizer func() msgs.Time
}

func silent() msgs.Time { return 0 }

func (r *robot) ahead(lead time.Duration) func() msgs.Time {
	return func() msgs.Time { return r.clock.Add(lead) }
}

// newRobot has run for three seconds under a localizer that stamps ahead by lead.
func newRobot(lead time.Duration) *robot {
	r := &robot{Buffer: tf.NewBuffer(), clock: epoch}
	r.chain, r.odometry, r.localizer = r.Chain("map", "base_link"), r.ahead(0), r.ahead(lead)
	r.Set(link("base_footprint", "base_link", 0, 0, 0, 0), true, 0)
	r.run(3 * time.Second)
	return r
}

func (r *robot) run(length time.Duration) {
	for range length / tick {
		r.now, r.clock = r.now+tick, r.clock.Add(tick)
		if stamp := r.odometry(); stamp != 0 {
			r.Set(link("odom", "base_footprint", stamp, r.now.Seconds(), 0, 0), false, r.now)
		}
		if stamp := r.localizer(); stamp != 0 {
			r.Set(link("map", "odom", stamp, 0, 5, 0), false, r.now)
		}
	}
}

// untilStale returns how long the chain stays fresh, up to half a minute.
func (r *robot) untilStale() time.Duration {
	start := r.now
	for r.now-start < 30*time.Second && !r.chain.Stale(r.now, limit) {
		r.run(tick)
	}
	return r.now - start
}

func TestLossIsNoticed(t *testing.T) {
	for name, c := range map[string]struct {
		lead   time.Duration
		fault  func(*robot)
		after  time.Duration
		reason string
	}{
		"AMCL stops":     {time.Second, func(r *robot) { r.localizer = silent }, 2 * time.Second, "map -> odom has had no newer stamp for 2.1 s"},
		"odometry stops": {time.Second, func(r *robot) { r.odometry = silent }, time.Second, "odom -> base_footprint has had no newer stamp for 1.1 s"},
		"one stamp repeats": {2 * tick, func(r *robot) {
			last := r.localizer()
			r.localizer = func() msgs.Time { return last }
		}, time.Second + 2*tick, "map -> odom has had no newer stamp"},
		"the localizer falls behind": {0, func(r *robot) {
			start := r.clock
			r.localizer = func() msgs.Time { return (start + r.clock) / 2 }
		}, 2 * time.Second, "map -> odom is 1.1 s behind odom -> base_footprint"},
		"a localizer an hour ahead stops": {time.Hour, func(r *robot) { r.localizer = silent }, 11 * time.Second, "map -> odom has had no newer stamp for 11.1 s"},
		"the last stamp is wild, and repeats": {0, func(r *robot) {
			wild := r.clock.Add(time.Hour)
			r.localizer = func() msgs.Time { return wild }
		}, time.Second, "map -> odom"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRobot(c.lead)
			require.Empty(t, r.chain.Explain(r.now, limit))
			c.fault(r)
			assert.Equal(t, c.after+tick, r.untilStale())
			assert.Contains(t, r.chain.Explain(r.now, limit), c.reason)
			assert.False(t, r.chain.Stale(r.now, 0), "a limit of zero allows any age")

			lostAt := r.now
			r.odometry, r.localizer = r.ahead(0), r.ahead(c.lead)
			assert.False(t, r.chain.RenewedSince(lostAt))
			r.run(2 * tick)
			assert.True(t, r.chain.RenewedSince(lostAt))
			assert.False(t, r.chain.Stale(r.now, limit))
		})
	}
}

func TestOneWildStampCausesNoLoss(t *testing.T) {
	for _, off := range []time.Duration{400 * time.Millisecond, 1500 * time.Millisecond, time.Hour, -2 * time.Second, -time.Hour} {
		for _, frames := range [][2]string{{"map", "odom"}, {"odom", "base_footprint"}} {
			r := newRobot(0)
			r.Set(link(frames[0], frames[1], r.clock.Add(off), 0, 0, 0), false, r.now)
			assert.Equal(t, 30*time.Second, r.untilStale(), "%v in %v", off, frames)
		}
	}
}

func TestPoseFreezesWithItsLink(t *testing.T) {
	r := newRobot(time.Second)
	r.localizer = silent
	r.run(time.Minute)
	pose, stamp, ok := r.chain.Latest()
	require.True(t, ok)
	assert.Equal(t, epoch.Add(4*time.Second), stamp)
	assert.Equal(t, msgs.Vector3{X: 4, Y: 5}, pose.Translation)
	assert.GreaterOrEqual(t, r.chain.Age(r.now), 59*time.Second)
}

func TestTimeJumps(t *testing.T) {
	t.Run("back, and old stamps vouch for nothing", func(t *testing.T) {
		r := newRobot(0)
		last := r.clock
		r.clock, r.localizer = r.clock.Add(-time.Hour), func() msgs.Time { return last }
		r.run(3 * tick)
		assert.True(t, r.chain.Stale(r.now, 0))
		assert.Contains(t, r.chain.Explain(r.now, limit), "map -> odom has had no new stamp since time jumped back")
		r.localizer = r.ahead(0)
		r.run(tick)
		assert.Equal(t, 30*time.Second, r.untilStale())
	})
	t.Run("for all links at once", func(t *testing.T) {
		for _, step := range []time.Duration{time.Hour, -time.Hour} {
			r := newRobot(time.Second)
			r.clock = r.clock.Add(step)
			r.run(2 * tick)
			assert.Equal(t, 30*time.Second, r.untilStale())
		}
	})
	t.Run("for a link that nobody uses", func(t *testing.T) {
		r := newRobot(0)
		for _, stamp := range []msgs.Time{r.clock, 1, 2} {
			r.Set(link("base_link", "camera", stamp, 0, 0, 0), false, r.now)
		}
		assert.False(t, r.chain.Stale(r.now, limit))
	})
}

func TestAt(t *testing.T) {
	r := newRobot(time.Second)
	r.run(20 * time.Second)
	pose, err := r.chain.At(r.clock.Add(-250 * time.Millisecond))
	require.NoError(t, err)
	assert.InDelta(t, 22.75, pose.Translation.X, 1e-9)
	_, err = r.chain.At(r.clock + 1)
	assert.ErrorIs(t, err, tf.ErrTooNew)
	_, err = r.chain.At(r.clock.Add(-tf.History - 1))
	assert.ErrorIs(t, err, tf.ErrTooOld)
	_, err = r.Chain("map", "moon").At(0)
	assert.ErrorIs(t, err, tf.ErrNotConnected)
}

func TestShapeOfTheTree(t *testing.T) {
	b := tf.NewBuffer()
	chain := b.Chain("/map", "box")
	explain := func(parent, child string) string { return b.Chain(parent, child).Explain(0, limit) }
	assert.Same(t, chain, b.Chain("map", "/box"))
	assert.Contains(t, explain("map", "box"), "no transform has arrived at all")
	assert.Empty(t, explain("box", "box"))

	b.Set(link("/map", "/shelf", 0, 1, 0, 0), true, 0)
	b.Set(link("cart", "box", epoch, 0, 1, 0), false, 0)
	assert.Contains(t, explain("map", "shelv"), `frame "shelv" is unknown; did you mean "shelf"?`)
	assert.Contains(t, explain("map", "box"), `separate trees, under "map" and "cart"`)
	assert.False(t, b.Chain("shelf", "map").Stale(time.Hour, limit), "static links never age")

	b.Set(link("shelf", "box", epoch+2, 0, 2, 0), false, 0)
	b.Set(link("cart", "box", epoch+1, 0, 1, 0), false, 0)
	b.Set(link("box", "box", epoch+3, 9, 9, 0), false, 0)
	b.Set(link("", "box", epoch+3, 9, 9, 0), false, 0)
	b.Set(link("shelf", "box", epoch+3, math.NaN(), 9, 0), false, 0)
	b.Set(msgs.TransformStamped{Header: msgs.Header{Stamp: epoch + 3, FrameID: "shelf"}, ChildFrameID: "box"}, false, 0)
	b.Set(link("box", "map", 0, 9, 9, 0), true, 0)
	pose, stamp, ok := chain.Latest()
	require.True(t, ok)
	assert.Equal(t, epoch+2, stamp)
	assert.Equal(t, msgs.Vector3{X: 1, Y: 2}, pose.Translation)
	assert.Contains(t, chain.Explain(time.Minute, limit), "NaN")
	assert.Contains(t, explain("cart", "box"), "form a loop")
}

func TestFrameLimit(t *testing.T) {
	r := newRobot(0)
	for i := range 2 * tf.MaxFrames {
		r.Set(link("base_link", fmt.Sprint("tag", i), r.clock, 0, 0, 0), false, r.now)
	}
	dock := r.Chain("map", "dock")
	r.Set(link("map", "dock", 0, 0, 0, 0), true, r.now)
	assert.Contains(t, dock.Explain(r.now, limit), "limit of 1024 frames")
	assert.Equal(t, 30*time.Second, r.untilStale())
	r.Set(link("map", "dock", 0, 0, 0, 0), true, r.now)
	assert.False(t, dock.Stale(r.now, limit), "silent frames make room")
}

func TestChainsPastTheSharedOnesStillWork(t *testing.T) {
	r := newRobot(0)
	for i := range 300 {
		r.Chain("map", fmt.Sprint("typo", i))
	}
	late := r.Chain("map", "dock")
	assert.NotSame(t, late, r.Chain("map", "dock"))
	r.Set(link("odom", "dock", 0, 2, 0, 0), true, r.now)
	pose, _, ok := late.Latest()
	require.True(t, ok)
	assert.Equal(t, msgs.Vector3{X: 2, Y: 5}, pose.Translation)
}

func BenchmarkChain(b *testing.B) {
	r := newRobot(time.Second)
	b.ReportAllocs()
	for b.Loop() {
		r.chain.Latest()
		r.chain.Stale(r.now, limit)
	}
}
