package monitor_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

func playFile(t *testing.T, path string) *story.Player {
	recording, err := record.Open(path)
	require.NoError(t, err)
	var player story.Player
	player.Play(recording)
	return &player
}

func (w *watched) summary() (summary fleet.Summary) {
	require.NoError(w.t, json.Unmarshal([]byte(explain(w.t, "--json", w.logs)), &summary))
	return summary
}

func TestACrashLosesAboutASecondOfATroubledRun(t *testing.T) {
	w := watch(t)
	w.Navigate("")
	w.Run(2 * time.Second)
	assert.Empty(t, w.onDisk())
	w.Sim.SetLocalized(false)
	w.Run(2500 * time.Millisecond)
	for range 20 {
		w.Run(370 * time.Millisecond)
		require.Len(t, w.onDisk(), 1)
		assert.LessOrEqual(t, w.Nav.Env().Node.Elapsed()-playFile(t, w.onDisk()[0]).At, 1200*time.Millisecond)
	}
	assert.Contains(t, w.onDisk()[0], "-unfinished.btrec")
	assert.NotNil(t, playFile(t, w.onDisk()[0]).Map, "it comes from the topic map")
	facts := byLabel(explain(t, w.onDisk()[0], "--btlog", filepath.Join(t.TempDir(), "run.btlog")))
	assert.Contains(t, facts["Ended"], "unknown: the file is cut short")
	assert.Contains(t, facts["Failed first"], "localization was lost")
	assert.Equal(t, map[string]int{"unfinished": 1}, w.summary().Results, "the log's line and the recording are one goal")
}

func TestAnEndlessRunIsSavedAroundEachTrouble(t *testing.T) {
	w := watch(t, "bt_loop_duration:=500")
	w.fail("compute_path_to_pose", 5*time.Second, 15*time.Second)
	w.fail("compute_path_to_pose", 405*time.Second, 415*time.Second)
	w.Navigate(treeFile(t, `<KeepRunningUntilFailure><Delay delay_msec="9500"><ForceSuccess><ComputePathToPose goal="{goal}"/></ForceSuccess></Delay></KeepRunningUntilFailure>`))
	w.Run(420 * time.Second)
	paths := w.onDisk()
	require.Len(t, paths, 2)
	assert.Contains(t, paths[0], "-continued.btrec")
	assert.Regexp(t, `not yet: after 3[01]\d\.\d s it was navigating`, explain(t, paths[0]))
	assert.Regexp(t, `Failed first: +at 4[01]\d\.\d s`, explain(t, paths[1]))
}

func TestRecordingsOfEndlessTroubleKeepToTheirRoom(t *testing.T) {
	w := watch(t, "flight_recorder_megabytes:=1")
	busy := strings.Repeat("<AlwaysSuccess/>", 100) + `<ForceSuccess><ComputePathToPose goal="{goal}"/></ForceSuccess><Sleep msec="1"/>`
	require.NoError(t, w.Sim.Fail("compute_path_to_pose", 0))
	w.Navigate(treeFile(t, `<KeepRunningUntilFailure><Sequence>`+busy+`</Sequence></KeepRunningUntilFailure>`))
	w.Run(time.Minute)
	entries, err := os.ReadDir(w.folder())
	require.NoError(t, err)
	var bytes int64
	for _, entry := range entries {
		info, err := entry.Info()
		require.NoError(t, err)
		bytes += info.Size()
	}
	assert.LessOrEqual(t, bytes, int64(1<<20))
	paths := w.onDisk()
	assert.Greater(t, strings.Count(w.Log.String(), "Saved a recording"), len(paths), "some have made room")
	assert.Regexp(t, `(?s)Goal: +navigate_to_pose.*ComputePathToPose.*Not kept`, explain(t, paths[len(paths)-1]))
}

func TestEveryGoalLeavesOneLine(t *testing.T) {
	w := watch(t)
	w.Navigate("")
	w.Run(2 * time.Second)
	goal := w.Navigate("")
	w.Run(2 * time.Second)
	w.Navigate(strings.Repeat("long/", 5000) + ".xml")
	w.Await(goal.Done)
	w.Await(w.Navigate(treeFile(t, `<AlwaysFailure name="`+strings.Repeat("&quot;", 5000)+`"/>`)).Done)
	w.Run(2 * time.Second)

	log, err := os.ReadFile(filepath.Join(w.folder(), fleet.LogName))
	require.NoError(t, err)
	var results []string
	for text := range strings.Lines(string(log)) {
		var line fleet.Line
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		assert.Less(t, len(text), 2<<10)
		if results = append(results, line.Result); line.Result == "succeeded" {
			assert.InDelta(t, 6, line.EndedNear[0], 0.3)
			assert.Equal(t, &record.Point{6, 2.5}, line.Goal)
		}
	}
	assert.Equal(t, []string{"replaced", "refused", "succeeded", "aborted"}, results)
	summary := w.summary()
	assert.Equal(t, 4, summary.Goals)
	assert.InDelta(t, 1.0/3, *summary.SuccessRate, 1e-9)
	require.Len(t, summary.Causes, 2)
	assert.FileExists(t, summary.Causes[0].Recording)
	assert.Contains(t, explain(t, w.logs), "Success rate:     33.3%")
}
