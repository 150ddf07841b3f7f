//go:build linux

package interop

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	slam = "slam_toolbox"
	// mappingPerTrial makes ten minutes of 20 trials.
	mappingPerTrial = 30 * time.Second
)

// startMapping returns once slam_toolbox has placed its first scan.
func (r *rig) startMapping() {
	listen(r.probe, msgs.PoseWithCovarianceStampedMsg, "pose", ros.DefaultQoS, r.noteEstimate)
	r.processes[slam] = start(r.t, executable(r.t, slam, "async_slam_toolbox_node"),
		"--ros-args", "--params-file", share(r.t, slam, "config/mapper_params_online_async.yaml"))
	r.until("slam_toolbox to take a scan", func() bool { return strings.Contains(r.processes[slam].output(), "Registering sensor") })
}

// mappingTrial is the healthy drive on a map that is drawn meanwhile.
func (s *suite) mappingTrial(t *testing.T, count int) {
	share(t, slam) // or skip
	site := newSite(t, depot(t, "depot"), uint64(len(faults)))
	// SLAM's frame begins at the robot, so from the origin it is the floor's own.
	var from grid.Pose
	r := s.newRig(t, btnav, setup{floor: site.file, start: from, mapping: true})

	maps, initialPoses := 0, 0
	listen(r.probe, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, func(m *msgs.OccupancyGrid) {
		const margin = 0.5
		at, cell := m.Info.Origin.Position, float64(m.Info.Resolution)
		site.drawn = new(grid.NewBox(at.X+margin, at.Y+margin, at.X+cell*float64(m.Info.Width)-margin, at.Y+cell*float64(m.Info.Height)-margin))
		maps++
	})
	listen(r.probe, msgs.PoseWithCovarianceStampedMsg, "initialpose", ros.DefaultQoS, func(*msgs.PoseWithCovarianceStamped) {
		initialPoses++
		assert.True(t, r.misled(), "an initial pose while SLAM is right")
	})
	r.until("a map", func() bool { return maps > 0 })

	first := *site.drawn
	// Its transform stalls while it draws a map, and a stop for that is right.
	r.roam(site, from, time.Duration(count)*mappingPerTrial, lossByScans)
	t.Logf("%d maps, from %.1f to %.1f; %d estimates, %d initial poses", maps, first, *site.drawn, r.estimates, initialPoses)
	require.Positive(t, r.estimates)
	for name, process := range r.processes {
		if process.done() {
			t.Errorf("%s has died: %v", name, process.err)
		}
	}

	// The drive proves nothing unless the scans were being checked.
	r.processes["bt_navigator"].forget()
	require.NoError(t, r.body.Carry(site.near(r.body.Pose().Point, 2, 3)))
	carried := time.Now()
	require.True(t, r.SpinUntil(lostLimit, func() bool { return lossByScans.MatchString(r.said()) }), "a carry went unnoticed")
	t.Logf("%.1f s after a carry: %s", time.Since(carried).Seconds(), lossByScans.FindString(r.said()))
}
