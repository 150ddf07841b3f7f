package tf_test

import (
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"btnav/msgs"
	"btnav/ros/tf"
)

// flat is a pose on the ground, in complex numbers so that it shares no arithmetic with the buffer.
type flat struct{ position, heading complex128 }

func (a flat) then(b flat) flat {
	return flat{a.position + a.heading*b.position, a.heading * b.heading}
}
func (a flat) inverse() flat { return flat{-a.position / a.heading, 1 / a.heading} }

// naiveLink keeps every sample.
type naiveLink struct {
	parent, child string
	samples       map[msgs.Time]flat
	advanced      time.Duration
}

func (l *naiveLink) newest() msgs.Time { return slices.Max(slices.Collect(maps.Keys(l.samples))) }

func (l *naiveLink) at(stamp msgs.Time) flat {
	stamps := slices.Sorted(maps.Keys(l.samples))
	i, exact := slices.BinarySearch(stamps, stamp)
	if exact {
		return l.samples[stamp]
	}
	a, b := l.samples[stamps[i-1]], l.samples[stamps[i]]
	share := float64(stamp-stamps[i-1]) / float64(stamps[i]-stamps[i-1])
	return flat{a.position + complex(share, 0)*(b.position-a.position), a.heading * cmplx.Rect(1, share*cmplx.Phase(b.heading/a.heading))}
}

// The chain from dock to base runs up one branch and down another.
func TestAgainstANaiveModel(t *testing.T) {
	const grain = 10 * time.Millisecond
	rapid.Check(t, func(t *rapid.T) {
		buffer := tf.NewBuffer()
		chain := buffer.Chain("dock", "base")
		links := []*naiveLink{{parent: "map", child: "dock"}, {parent: "map", child: "odom"}, {parent: "odom", child: "foot"}}
		buffer.Set(link("foot", "base", 0, 1, 0, math.Pi/2), true, 0)
		var now, advanced time.Duration
		moment := epoch
		send := func(l *naiveLink, stamp msgs.Time) {
			x, y, yaw := rapid.IntRange(-9, 9).Draw(t, "x"), rapid.IntRange(-9, 9).Draw(t, "y"), rapid.IntRange(-3, 3).Draw(t, "yaw")
			buffer.Set(link(l.parent, l.child, stamp, float64(x), float64(y), float64(yaw)), false, now)
			l.samples[stamp] = flat{complex(float64(x), float64(y)), cmplx.Rect(1, float64(yaw))}
		}
		for _, l := range links {
			l.samples = map[msgs.Time]flat{}
			send(l, epoch)
		}
		grains := func(least, most time.Duration) time.Duration {
			return grain * time.Duration(rapid.IntRange(int(least/grain), int(most/grain)).Draw(t, "grains"))
		}
		expect := func(stamp msgs.Time, got msgs.Transform) {
			want := links[0].at(stamp).inverse().then(links[1].at(stamp)).then(links[2].at(stamp)).then(flat{1, 1i})
			require.InDelta(t, 0, cmplx.Abs(want.position-complex(got.Translation.X, got.Translation.Y)), 1e-6)
			require.InDelta(t, 0, cmplx.Abs(want.heading-cmplx.Rect(1, got.Rotation.Yaw())), 1e-6)
		}

		for range rapid.IntRange(1, 80).Draw(t, "steps") {
			now += grains(0, 300*time.Millisecond)
			l := links[rapid.IntRange(0, 2).Draw(t, "link")]
			newest := l.newest()
			if rapid.IntRange(0, 5).Draw(t, "wild") == 5 {
				off := rapid.SampledFrom([]time.Duration{time.Hour, -time.Hour}).Draw(t, "off")
				buffer.Set(link(l.parent, l.child, newest.Add(off), 99, 99, 0), false, now)
			}
			stamp := newest.Add(grains(-300*time.Millisecond, now-l.advanced+400*time.Millisecond))
			send(l, min(max(stamp, epoch), epoch.Add(tf.History)))
			if l.newest() > newest {
				l.advanced = now
			}
			if shared := min(links[0].newest(), links[1].newest(), links[2].newest()); shared > moment {
				moment, advanced = shared, now
			}
			if rapid.Bool().Draw(t, "unwatched") {
				continue
			}

			pose, latest, ok := chain.Latest()
			require.True(t, ok)
			require.Equal(t, moment, latest)
			expect(moment, pose)
			past := msgs.Time(rapid.Int64Range(int64(epoch), int64(moment)).Draw(t, "past"))
			pose, err := chain.At(past)
			require.NoError(t, err)
			expect(past, pose)
			require.Equal(t, max(now-advanced, links[2].newest().Sub(moment)), chain.Age(now))
			since := grains(0, now)
			require.Equal(t, min(links[0].advanced, links[1].advanced, links[2].advanced) > since, chain.RenewedSince(since))
		}
	})
}
