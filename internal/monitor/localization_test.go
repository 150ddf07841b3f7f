package monitor_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/ros"
)

func (w *watched) carry() { require.NoError(w.t, w.Sim.Carry(grid.At(19, 10, 2))) }

func TestTheStoryTellsWhatWasNoticedAndWhereTheRobotWas(t *testing.T) {
	w := watch(t)
	require.Equal(t, ros.GoalSucceeded, w.drive(w.carry).Status)
	assert.Regexp(t, `(?s)Localization is lost: the scans contradict.*The scans fit one place, \(1[89]\.\d\d, (9|10)\.\d\d\).*initial pose\n.*turned out to be`, w.timeline())
	assert.NotContains(t, w.timeline(), "Detour", "the path from the true pose goes round nothing")
	facts := w.explained()
	assert.Regexp(t, `^at 2\.\d s, last believed near \([23]\.\d\d, 2\.\d\d\), localization was lost: the scans contradict`, facts["Failed first"])
	assert.Contains(t, facts["Localization"], "given 1 initial pose")
	assert.Regexp(t, `^the robot was near \(1[89]\.\d\d, (9|10)\.\d\d\), 17\.\d m and 11\d° from the localizer's pose$`, facts["Turned out"])
}

func TestAWrongPoseIsStatedNowhere(t *testing.T) {
	w := watch(t, "relocalize:=false", "local_survival_timeout:=5.0")
	require.Equal(t, ros.GoalAborted, w.drive(func() { w.Sim.Mislocalize(grid.At(15, 0, 0), 0, 0) }).Status)
	_, known := w.played().Remaining()
	assert.False(t, known)
	path, bag := w.saved()[0], filepath.Join(t.TempDir(), "run.mcap")
	told := explain(t, "--timeline", path) + explain(t, w.folder())
	assert.Equal(t, strings.Count(told, "near ("), strings.Count(told, "last believed near (3."))
	assert.Contains(t, told, "1 last believed near")

	explain(t, path, "--mcap", bag)
	exported, err := os.ReadFile(bag)
	require.NoError(t, err)
	recording, err := record.Open(path)
	require.NoError(t, err)
	inBag := map[bool]int{}
	for _, r := range recording.All() {
		if sample, ok := r.(*record.Sample); ok {
			pose := msgs.PoseStampedMsg.Marshal(msgs.Jazzy, &msgs.PoseStamped{Pose: msgs.Pose2D(sample.Pose[0], sample.Pose[1], sample.Pose[2])})
			inBag[sample.Pose[0] > 10] += min(1, bytes.Count(exported, pose[len(pose)-7*8:]))
		}
	}
	require.Len(t, inBag, 2)
	assert.Positive(t, inBag[false])
	assert.Zero(t, inBag[true])
}

func TestARecordingHoldsTheScanTheCandidatesAndTheFence(t *testing.T) {
	w := watch(t, "relocalize:=false")
	floor := grid.NewFloor(grid.Warehouse())
	onWalls := func() (share float64) {
		points := w.played().Scan.Points()
		require.Greater(t, len(points), record.MostRays/2)
		for _, p := range points {
			if at := (grid.Point{X: p[0], Y: p[1]}); floor.Map.Contains(at) && floor.Clearance(at) < 0.1 {
				share += 1 / float64(len(points))
			}
		}
		return share
	}
	w.Navigate("")
	w.Run(2 * time.Second)
	assert.Greater(t, onWalls(), 0.98)
	assert.Nil(t, w.played().Guess)

	w.carry()
	w.Run(2 * time.Second)
	assert.Less(t, onWalls(), 0.7)
	guess := w.played().Guess
	require.Len(t, guess.Candidates, 1)
	assert.InDeltaSlice(t, []float64{w.Sim.Pose().X, w.Sim.Pose().Y, w.Sim.Pose().Yaw}, guess.Candidates[0][:], 0.1)
	assert.Equal(t, 1.5, guess.FenceRadius)
	assert.Less(t, math.Hypot(guess.FenceCentre[0], guess.FenceCentre[1]), 0.2)

	w.Sim.SetScan(false)
	w.Run(2 * time.Second)
	assert.Empty(t, w.played().Scan.Points())
}

func TestFailuresThatTheDefaultTreeHandlesAreNoTrouble(t *testing.T) {
	for name, absent := range map[string][]string{"every server": nil, "no smoother": {"smooth_path"}, "no path check": {"is_path_valid"}} {
		t.Run(name, func(t *testing.T) {
			w := watch(t)
			for _, server := range absent {
				require.NoError(t, w.Sim.Kill(server))
			}
			w.Run(3 * time.Second)
			require.Equal(t, ros.GoalSucceeded, w.drive(func() {}).Status)
			assert.Regexp(t, `^Setting off.*\nArrived.*\n$`, w.timeline())
			assert.Empty(t, w.saved())
		})
	}
}

func TestABlockedPathThatIsPlannedRoundIsNoTrouble(t *testing.T) {
	w := watch(t)
	require.Equal(t, ros.GoalSucceeded, w.drive(func() { w.Sim.AddObstacle(grid.NewBox(4.5, 2.1, 4.8, 2.9)) }).Status)
	assert.Regexp(t, `^Setting off.*\n(Detour.*\n)+Arrived.*\n$`, w.timeline())
	assert.Empty(t, w.saved())
}

func TestAScenarioReplaysAWrongPose(t *testing.T) {
	const drive, unmended = "start: [3, 3, 0]\ngoal: [10, 3, 0]\n", "params: {relocalize: false, local_survival_timeout: 5}\n"
	for name, test := range map[string]struct{ field, replay string }{
		"carried":  {drive + "events: [{at: 4, do: carry, pose: [19, 10, 2]}]", `at: (3\.9|4).*do: carry, pose: \[1[89]\.\d+, (9|10)\.\d+, [12]\.`},
		"slipped":  {drive + unmended + "events: [{at: 4, do: mislocalize, offset: [3, 0, 0]}]", `do: mislocalize, offset: \[(2\.9|3\.0)\d+, -?0\.0`},
		"a glitch": {drive + unmended + "events: [{at: 4, do: mislocalize, offset: [3, 0, 0], seconds: 3}]", `do: mislocalize, .*seconds: (2\.[89]|3)`},
		"wrong from the start": {
			"start: [3, 3, 0]\n" + unmended + "events: [{do: mislocalize, offset: [2, 0, 0]}, {at: 4, do: goal, pose: [10, 3, 0]}]",
			`(?s)start: \[(2\.9|3\.0).*at: 0, do: mislocalize, offset: \[(1\.9|2\.0)`,
		},
		"rescued, with half a scan": {
			drive + unmended + "lidar: {field_of_view: 3}\nevents: [{at: 4, do: carry, pose: [17, 3, 2]}, {at: 7, do: initial_pose, pose: [16.95, 3.1, 2]}]",
			`(?s)field_of_view: (2\.9|3).*do: carry.*do: initial_pose`,
		},
		"reported": {
			drive + "params: {localization_lost_topic: gps_lost, local_survival_timeout: 5}\nevents: [{at: 4, do: publish, topic: gps_lost, type: std_msgs/Bool, data: true}]",
			`do: publish, topic: gps_lost, type: std_msgs/Bool, data: true`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := replayed(t, map[string]string{"field.yaml": test.field})
			assert.Regexp(t, test.replay, text)
			assert.NotContains(t, text, "lose_localization")
		})
	}
}
