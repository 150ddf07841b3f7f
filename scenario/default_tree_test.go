package scenario_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/scenario"
)

func parse(tb testing.TB, text string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Parse("s.yaml", []byte(text))
	require.NoError(tb, err)
	return s
}

func run(tb testing.TB, s *scenario.Scenario) *scenario.Report {
	tb.Helper()
	report, err := scenario.Run(s, scenario.Options{})
	require.NoError(tb, err)
	return report
}

func pass(tb testing.TB, s *scenario.Scenario) *scenario.Report {
	tb.Helper()
	report := run(tb, s)
	if !report.Passed() {
		for _, line := range report.Log {
			tb.Log(line)
		}
		tb.Fatal(strings.Join(report.Failures, "\n"))
	}
	return report
}

func scenarioFiles(t *testing.T, folder string) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	// Parameter files and maps are NAME.params.yaml and NAME.map.yaml.
	return slices.DeleteFunc(paths, func(path string) bool { return strings.Count(filepath.Base(path), ".") > 1 })
}

var onePose = regexp.MustCompile(`(?m)(^goal|do: goal, pose): (\[[^]]*\])`)

// throughPoses rewrites a scenario for the other action, unless it is about this one alone.
func throughPoses(text string) (string, bool) {
	alone := strings.Contains(text, "goal: {pose:") || strings.Contains(text, "error_code: 208") || strings.Contains(text, "tree:") || !onePose.MatchString(text)
	return strings.ReplaceAll(onePose.ReplaceAllString(text, "${1}s: [$2]"), "compute_path_to_pose", "compute_path_through_poses"), !alone
}

func TestShippedTrees(t *testing.T) {
	for _, path := range slices.Concat(scenarioFiles(t, "default_tree"), scenarioFiles(t, "localization")) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		check := func(variant, text string, distro msgs.Distro) {
			t.Run(fmt.Sprint(strings.TrimSuffix(filepath.Base(path), ".yaml"), "/", variant, distro), func(t *testing.T) {
				t.Parallel()
				s, err := scenario.Parse(path, []byte(text))
				require.NoError(t, err)
				s.Distro = distro
				pass(t, s)
			})
		}
		for distro := msgs.Humble; distro <= lastDistro; distro++ {
			check("", string(data), distro)
			if text, ok := throughPoses(string(data)); ok && distro%2 == lastDistro%2 {
				check("poses_", text, distro)
			}
		}
	}
}

func TestServersErrorCodeReachesTheResult(t *testing.T) {
	pass(t, parse(t, `
goal: [5, 2]
events:
  - {do: fail, server: compute_path_to_pose, error_code: 208}
  - {do: fail, server: backup}
  - {do: fail, server: spin}
expect: {result: aborted, error_code: 208}`))
}

func depotDrive(tb testing.TB) *scenario.Scenario {
	return parse(tb, fmt.Sprintf(`
map: %q
start: [-4, 0, 0]
goal: [20, 1, 1.57]
expect: {result: succeeded, recoveries: 0, min_seconds: 40, max_seconds: 60, final_pose: {near: [20, 1]}, checked_paths: true}`,
		sharedtest.Path(tb, "nav2/maps/depot.yaml")))
}

func TestDepotDrive(t *testing.T) { pass(t, depotDrive(t)) }

func TestSameScenarioGivesTheSameReport(t *testing.T) {
	s, err := scenario.Load("testdata/default_tree/replacement_during_survival.yaml")
	require.NoError(t, err)
	first, second := run(t, s), run(t, s)
	assert.Equal(t, first, second)
	firstText, err := json.Marshal(first)
	require.NoError(t, err)
	secondText, err := json.Marshal(second)
	require.NoError(t, err)
	assert.Equal(t, string(firstText), string(secondText))
}

// benchmarkSpeed reports how many times faster than real time a scenario runs, loading included.
func benchmarkSpeed(b *testing.B, load func(testing.TB) *scenario.Scenario) {
	var simulated time.Duration
	for b.Loop() {
		simulated += pass(b, load(b)).Length
	}
	b.ReportMetric(simulated.Seconds()/b.Elapsed().Seconds(), "x-real-time")
}

func BenchmarkDepotDrive(b *testing.B) { benchmarkSpeed(b, depotDrive) }

// BenchmarkLargeMap crosses a hall of 2,000 by 2,000 cells, round the end of a long wall.
func BenchmarkLargeMap(b *testing.B) {
	const side = 2000
	pixels := []byte(strings.Repeat("\xfe", side*side))
	clear(pixels[side*side/2:][:side*3/4])
	dir := b.TempDir()
	require.NoError(b, os.WriteFile(filepath.Join(dir, "hall.pgm"), append(fmt.Appendf(nil, "P5 %d %d 255\n", side, side), pixels...), 0o600))
	require.NoError(b, os.WriteFile(filepath.Join(dir, "hall.yaml"), []byte("{image: hall.pgm, resolution: 0.05, origin: [0, 0, 0]}"), 0o600))
	text := fmt.Sprintf("{map: %q, start: [5, 5], goal: [5, 95], expect: {result: succeeded}}", filepath.Join(dir, "hall.yaml"))
	benchmarkSpeed(b, func(tb testing.TB) *scenario.Scenario { return parse(tb, text) })
}

// The files say which public report each comes from.
func TestCasesFromTheField(t *testing.T) {
	for _, path := range scenarioFiles(t, "field") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s, err := scenario.Load(path)
			require.NoError(t, err)
			pass(t, s)
		})
	}
}
