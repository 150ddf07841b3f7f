//go:build linux

package interop

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"btnav/internal/grid"
)

var measured = []string{"planner_server", "smoother_server", "controller_server", "bt_navigator"}

// cpuTime is that of all a process's threads, ended ones too.
func (r *rig) cpuTime(name string) time.Duration {
	const scheduled = 2 // as clock_getcpuclockid makes the clock's id
	var used unix.Timespec
	require.NoError(r.t, unix.ClockGettime(int32(^r.processes[name].pid<<3|scheduled), &used))
	return time.Duration(used.Nano())
}

// cpuShare is the percentage of a core that the measured processes use during some drives.
func (r *rig) cpuShare(e errand, repeats int) (total float64) {
	used, driven := map[string]time.Duration{}, time.Duration(0)
	for range repeats {
		r.place(e.from)
		began := time.Now()
		for _, name := range measured {
			used[name] -= r.cpuTime(name)
		}
		o := r.drive(5*time.Minute, e.poses...)
		require.True(r.t, o.succeeded(), "%s: %v", e.name, o)
		for _, name := range measured {
			used[name] += r.cpuTime(name)
		}
		driven += time.Since(began)
	}
	var parts string
	for _, name := range measured {
		share := 100 * used[name].Seconds() / driven.Seconds()
		total, parts = total+share, parts+fmt.Sprintf(", %s %.1f", name, share)
	}
	r.t.Logf("%s: %.1f%% of a core over %.0f s%s", e.name, total, driven.Seconds(), parts)
	return total
}

func (s *suite) cpuTrials(t *testing.T) {
	corner, far := grid.At(-5.5, -6, 0.5), grid.At(21.5, 6.3, 0)
	for _, c := range []struct {
		errand
		repeats int
	}{
		{errand{name: "OnePose3m", poses: to(3, 0, 0)}, 3},
		{errand{name: "ThreePoses3m", poses: []grid.Pose{grid.At(1, 0, 0), grid.At(2, 0, 0), grid.At(3, 0, 0)}}, 3},
		{errand{name: "OnePose30m", from: corner, poses: []grid.Pose{far}}, 1},
		{errand{name: "ThreePoses30m", from: corner, poses: []grid.Pose{grid.At(3.5, -1.5, math.Pi/8), grid.At(12.5, 1.5, math.Pi/8), far}}, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			shares := map[string]float64{}
			for _, navigator := range []string{btnav, stock} {
				t.Run(navigator, func(t *testing.T) {
					shares[navigator] = s.newRig(t, navigator, setup{floor: depot(t, "depot")}).cpuShare(c.errand, c.repeats)
				})
			}
			if len(shares) == 2 {
				assert.LessOrEqual(t, shares[btnav], shares[stock])
			}
		})
	}
}
