package fleet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
)

func line(id int, result string) fleet.Line {
	return fleet.Line{Robot: "robot", ID: fmt.Sprint(id), Started: time.Unix(int64(id), 0), Result: result, Seconds: float64(id)}
}

func summary(t testing.TB, paths ...string) *fleet.Summary {
	collection, err := fleet.Collect(paths)
	require.NoError(t, err)
	return collection.Summary()
}

func TestCausesAreCountedAndPlaced(t *testing.T) {
	root := t.TempDir()
	for robot, failures := range map[string]int{"good": 1, "bad": 9} {
		var lines []fleet.Line
		for id := 1; id <= 20; id++ {
			lines = append(lines, line(id, record.Succeeded))
		}
		for i := range failures {
			failed := line(100+i, record.Aborted)
			failed.Code, failed.Error = 9002, fmt.Sprintf("Dock2 failed: lost %d s ago (stale for %d.5 s); before that, Spin failed [code 7]", i, i)
			// Two in three are on either side of a cell's edge.
			failed.EndedNear = []*record.Point{{3.9, 1}, {4.1, 1}, {-20, 5}}[i%3]
			lines = append(lines, failed, line(200+i, record.Canceled))
		}
		require.NoError(t, os.Mkdir(filepath.Join(root, robot), 0o755))
		require.NoError(t, new(fleet.GoalLog).Write(filepath.Join(root, robot), 1<<20, lines, nil))
	}
	s := summary(t, root, filepath.Join(root, "bad", fleet.LogName))
	assert.Equal(t, map[string]int{"succeeded": 40, "aborted": 10, "canceled": 10}, s.Results)
	assert.Equal(t, 0.8, *s.SuccessRate)
	assert.Equal(t, &fleet.Times{Median: 10, P95: 19, Max: 20}, s.Seconds)
	assert.Equal(t, []fleet.Cause{{
		Text: "Dock2 failed: lost N s ago (stale for N s) [code 9002]", Goals: 10,
		Places: []fleet.Place{{Near: record.Point{3.99, 1}, Goals: 7}, {Near: record.Point{-20, 5}, Goals: 3}},
	}}, s.Causes)
	assert.Equal(t, filepath.Join(root, "bad"), s.Robots[0].Folder)
}

func TestTheGoalLogKeepsWhatACrashLeftAndStaysBounded(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, fleet.LogName)
	require.NoError(t, new(fleet.GoalLog).Write(folder, 4000, nil, []fleet.Line{line(1, fleet.Unfinished)}))
	crashed, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(crashed, `{"robot":"ro`...), 0o644))

	var log fleet.GoalLog
	drive := func(id int) {
		require.NoError(t, log.Write(folder, 4000, nil, []fleet.Line{line(id, fleet.Unfinished)}))
		require.NoError(t, log.Write(folder, 4000, []fleet.Line{line(id, record.Succeeded)}, nil))
	}
	drive(2)
	s := summary(t, folder)
	assert.Equal(t, map[string]int{"unfinished": 1, "succeeded": 1}, s.Results)
	assert.Contains(t, s.Skipped[0], "goals.jsonl:2: not a goal's line")

	for id := 3; id < 100; id++ {
		drive(id)
	}
	for _, name := range []string{fleet.LogName, fleet.OlderLogName} {
		text, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		assert.LessOrEqual(t, len(text), 4000)
		assert.NotContains(t, string(text), "unfinished")
	}
	assert.Equal(t, int64(99), summary(t, folder).To.Unix())
}

func copies(t testing.TB, count int) (folder string) {
	data, err := os.ReadFile("../record/testdata/version1.btrec")
	require.NoError(t, err)
	folder = t.TempDir()
	for i := range count {
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, record.Extension)), data, 0o644))
	}
	return folder
}

func TestOneBadFileHidesNoOther(t *testing.T) {
	folder := copies(t, 2)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "empty.btrec"), nil, 0o644))
	s := summary(t, folder)
	assert.Equal(t, map[string]int{"aborted": 2}, s.Results)
	assert.True(t, strings.HasSuffix(s.Causes[0].Text, "[code 9002]"), s.Causes[0].Text)
	assert.Contains(t, s.Skipped[0], "empty.btrec")

	_, err := fleet.Collect([]string{t.TempDir()})
	assert.ErrorContains(t, err, "holds no recording")
	_, err = fleet.Collect([]string{folder, "missing"})
	assert.ErrorContains(t, err, "missing: no such file")
}

func BenchmarkAThousandRecordings(b *testing.B) {
	folder := copies(b, 1000)
	for b.Loop() {
		require.Equal(b, 1000, summary(b, folder).Goals)
	}
}
