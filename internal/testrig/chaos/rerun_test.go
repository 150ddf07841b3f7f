package chaos

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/internal/monitor"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/navigator"
)

var rerunSeeds = flag.Uint64("reruns", 20, "how many seeds' recordings to turn into scenarios, for each set of trees")

// recordings are those that the navigators of one seed save.
func recordings(t *testing.T, seed uint64, s setup) []string {
	logs := t.TempDir()
	t.Setenv("ROS_LOG_DIR", logs)
	var last *monitor.Monitor
	s.observe = func(nav *navigator.Navigator) { last = must(monitor.Attach(nav, monitor.Options{})) }
	run(seed, s)
	last.Close()
	return must(filepath.Glob(filepath.Join(logs, "*", "*"+record.Extension)))
}

func command(t *testing.T, args ...string) (output []byte) {
	var text bytes.Buffer
	app := cli.New(nil)
	app.Stdout, app.Stderr = &text, new(bytes.Buffer)
	app.Run(t.Context(), args)
	return text.Bytes()
}

// ending is a goal's result and, for an abort, its code and the first word of its error.
type ending struct {
	Result string `json:"result"`
	Code   uint16 `json:"error_code"`
	Error  string `json:"error"`
}

func (e ending) brief() ending {
	if e.Error == "replaced by a newer goal" {
		return ending{Result: record.Replaced}
	}
	e.Error, _, _ = strings.Cut(e.Error, " ")
	return e
}

// endings gives a recording's, and that of the scenario made of it. A goal that was cut off by a
// kill must still be running at that time, when the scenario cancels it.
func endings(t *testing.T, path string) (recorded, replayed ending) {
	var player story.Player
	player.Play(must(record.Open(path)))
	recorded = ending{Result: record.Canceled}
	for _, goal := range player.Goals {
		if result := goal.Result; goal.Number == player.Subject {
			recorded = ending{result.Status, result.Code, result.Error}
		}
	}
	folder := t.TempDir()
	told := command(t, "explain", path, "--scenario", folder)
	var report struct{ Goals []ending }
	if json.Unmarshal(command(t, "test", "--json", "--record", folder, filepath.Join(folder, "scenario.yaml")), &report) == nil {
		if replayed = report.Goals[len(report.Goals)-1]; recorded.Result == record.Replaced {
			replayed = report.Goals[len(report.Goals)-2]
		}
	}
	if recorded.brief() != replayed.brief() && testing.Verbose() {
		written, _ := os.ReadFile(filepath.Join(folder, "scenario.yaml"))
		t.Logf("%s\n%s", told, written)
	}
	return recorded.brief(), replayed.brief()
}

func TestARecordingBecomesAScenarioThatEndsTheSameWay(t *testing.T) {
	var total, same int
	for name, set := range setups {
		t.Run(name, func(t *testing.T) {
			s := set(t)
			for seed := *firstSeed; seed < *firstSeed+*rerunSeeds; seed++ {
				for _, path := range recordings(t, seed, s) {
					recorded, replayed := endings(t, path)
					if total++; recorded == replayed {
						same++
					} else {
						t.Logf("seed %d: recorded %v, replayed %v", seed, recorded, replayed)
					}
				}
			}
		})
	}
	require.NotZero(t, total)
	t.Logf("%d of %d end the same way", same, total)
	// The target is 95%. A few seeds are too small a sample to hold to that.
	assert.LessOrEqual(t, total-same, max(3, total/20))
}
