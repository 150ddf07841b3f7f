package monitor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/cli"
	"btnav/internal/grid"
	"btnav/internal/monitor"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/internal/testrig/robottest"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
)

// watched is a robot whose navigator has its observers, as under `navigator run`.
type watched struct {
	*robottest.Robot
	*monitor.Monitor
	t    testing.TB
	logs string
}

func watch(t testing.TB, assignments ...string) *watched {
	w := &watched{t: t, logs: t.TempDir()}
	t.Setenv("ROS_LOG_DIR", w.logs)
	t.Cleanup(func() { w.Close() }) // after the navigator has shut down
	w.Robot = robottest.Start(t, func(nav *navigator.Navigator) {
		var err error
		w.Monitor, err = monitor.Attach(nav, monitor.Options{})
		require.NoError(t, err)
	}, assignments...)
	return w
}

// drive sends a goal, causes trouble two seconds later, and runs until the goal ends.
func (w *watched) drive(trouble func()) *robottest.Goal {
	goal := w.Navigate("")
	w.After(2*time.Second, trouble)
	require.True(w.t, w.RunUntil(15*time.Minute, goal.Done))
	return goal
}

func (w *watched) folder() string { return filepath.Join(w.logs, "bt_navigator_recordings") }

// onDisk is the recordings as a crash would leave them.
func (w *watched) onDisk() []string {
	paths, err := filepath.Glob(filepath.Join(w.folder(), "*"+record.Extension))
	require.NoError(w.t, err)
	return paths
}

func (w *watched) saved() []string {
	w.Close()
	return w.onDisk()
}

func explain(t testing.TB, args ...string) string {
	var output strings.Builder
	app := cli.New(nil)
	app.Stdout, app.Stderr = &output, t.Output()
	require.Zero(t, app.Run(t.Context(), append([]string{"explain"}, args...)))
	t.Log("\n" + output.String())
	return output.String()
}

// explained is what the command says of the one recording, by label.
func (w *watched) explained() map[string]string {
	paths := w.saved()
	require.Len(w.t, paths, 1)
	assert.Contains(w.t, w.Log.String(), "navigator explain "+paths[0])
	output := explain(w.t, paths[0])
	assert.LessOrEqual(w.t, strings.Count(output, "\n"), 9)
	return byLabel(output)
}

func byLabel(output string) map[string]string {
	facts := map[string]string{}
	for line := range strings.Lines(output) {
		label, text, _ := strings.Cut(line, ":")
		facts[label] += strings.TrimSpace(text)
	}
	return facts
}

func (w *watched) played() *story.Player {
	recording, err := record.Parse(w.Clip().File())
	require.NoError(w.t, err)
	var player story.Player
	player.Play(recording)
	return &player
}

func treeFile(t testing.TB, body string) string {
	path := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(path, []byte(`<root BTCPP_format="4"><BehaviorTree ID="Test">`+body+`</BehaviorTree></root>`), 0o644))
	return path
}

func TestExplainNamesTheCause(t *testing.T) {
	fail := func(server string, code uint16) func(*watched) {
		return func(w *watched) { require.NoError(w.t, w.Sim.Fail(server, code)) }
	}
	for name, test := range map[string]struct {
		trouble             func(*watched)
		first, tried, ended string
	}{
		"localization stays lost": {
			func(w *watched) { w.Sim.SetLocalized(false) },
			`^at 3\.\d s, last localized near \(3\.\d+, 2\.\d+\), localization was lost: transform map -> odom .*FollowPath had failed`, `^DriveOnHeading ×\d+.*Spin.*BackUp`, "localization was lost",
		},
		"localization flaps": {
			func(w *watched) {
				w.Sim.AddObstacle(grid.NewBox(4, 0, 4.2, 8)) // a long way round
				for second := 0; second < 300; second += 12 {
					w.After(time.Duration(second)*time.Second, func() { w.Sim.SetLocalized(false) })
					w.After(time.Duration(second)*time.Second+11800*time.Millisecond, func() { w.Sim.SetLocalized(second < 120) })
				}
			},
			"localization was lost", "^DriveOnHeading", "localization was lost",
		},
		"the lidar dies": {func(w *watched) { w.Sim.SetScan(false) }, "localization was lost", "^$", "obstacle sensor on scan is silent"},
		"the planner fails": {
			func(w *watched) {
				w.Sim.AddObstacle(grid.NewBox(4, 0, 4.2, 14))
				fail("compute_path_to_pose", msgs.ComputePathToPoseNoValidPath)(w)
			},
			`ComputePathToPose \(/compute_path_to_pose\) failed.*\[code 208\] \(\d+ times\)`, `^ClearEntireCostmap ×\d+, BackUp ×8.*Spin ×8`, "ComputePathToPose",
		},
		"the controller fails": {fail("follow_path", msgs.FollowPathFailedToMakeProgress), `FollowPath \(/follow_path\) failed.*\[code 105\]`, "Spin ×8", "FollowPath"},
		"the controller dies": {
			func(w *watched) { require.NoError(w.t, w.Sim.Kill("follow_path")) },
			`FollowPath \(/follow_path\) failed: .*(disappeared|no server)`, "^$", "follow_path",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t)
			require.Equal(t, ros.GoalAborted, w.drive(func() { test.trouble(w) }).Status)
			facts := w.explained()
			assert.Regexp(t, test.first, facts["Failed first"])
			assert.Regexp(t, test.tried, facts["Tried"])
			assert.Regexp(t, "^aborted after .*"+test.ended, facts["Ended"])
			assert.Equal(t, name == "the lidar dies", strings.HasPrefix(facts["Stood still"], "because the obstacle sensor"))
			_, blamesLocalization := facts["Localization"]
			assert.Equal(t, strings.Contains(test.first, "localization"), blamesLocalization)
		})
	}
}

func TestAGoalThatSurvivedIsSavedAndAHealthyOneIsNot(t *testing.T) {
	w := watch(t)
	require.Equal(t, ros.GoalSucceeded, w.drive(func() {
		w.Sim.SetLocalized(false)
		w.After(10*time.Second, func() { w.Sim.SetLocalized(true) })
	}).Status)
	require.Equal(t, ros.GoalSucceeded, w.drive(func() {}).Status)
	facts := w.explained()
	assert.Regexp(t, `^lost 1 time, for 8\.\d s in all;.* it came back`, facts["Localization"])
	assert.Regexp(t, "^succeeded", facts["Ended"])
}

func TestALossThatEndsBetweenGoalsIsTimedRightly(t *testing.T) {
	w := watch(t)
	goal := w.Navigate("")
	w.Run(time.Second)
	w.Sim.SetLocalized(false)
	w.Run(3 * time.Second)
	goal.Cancel()
	w.Run(time.Second)
	w.Sim.SetLocalized(true)
	w.Run(time.Minute)
	lines := w.played().Lines
	assert.Contains(t, lines[len(lines)-1].Text, "Localization is back after")
	assert.Contains(t, w.Log.String(), lines[len(lines)-1].Text)
}

func TestARecordingIsSavedOnRequest(t *testing.T) {
	w := watch(t, "flight_recorder:=false")
	w.Navigate(treeFile(t, "<AlwaysFailure/>"))
	w.Run(time.Second)
	w.Navigate("")
	w.Run(2 * time.Second)
	client, err := ros.NewClient(w.Client, msgs.TriggerSrv, "/bt_navigator/save_recording")
	require.NoError(t, err)
	var response msgs.TriggerResponse
	_, err = client.Call(&msgs.TriggerRequest{}, func(r *msgs.TriggerResponse, _ error) { response = *r })
	require.NoError(t, err)
	w.Run(10 * time.Millisecond)

	assert.Regexp(t, `^aborted after.*AlwaysFailure failed.*not yet: after 2\.0 s it was navigating`, w.explained()["Ended"])
	w.Run(10 * time.Millisecond)
	assert.Equal(t, msgs.TriggerResponse{Success: true, Message: w.saved()[0]}, response)
}

func TestAFloodOfGoalsSavesFewFiles(t *testing.T) {
	w := watch(t)
	w.Navigate("")
	for range 50 {
		w.Run(100 * time.Millisecond)
		w.Navigate("missing.xml")
		w.Navigate("")
	}
	w.Run(time.Minute)
	assert.Regexp(t, "^it never started: a goal cannot replace", w.explained()["Ended"])
}

func TestADiskThatTakesNothingDisturbsNoGoal(t *testing.T) {
	w := watch(t, "flight_recorder_directory:=/dev/full/recordings")
	failing := w.Navigate(treeFile(t, "<AlwaysFailure/>"))
	w.Await(failing.Done)
	assert.Equal(t, ros.GoalSucceeded, w.drive(func() {}).Status)
	assert.Empty(t, w.saved())
	assert.Contains(t, w.Log.String(), "Could not save the recording")
}

func TestTheOldestRecordingsMakeRoom(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"20200101-000000.000-aborted.btrec", "20200102-000000.000-aborted.btrec", "keep-this.btrec"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), make([]byte, 600<<10), 0o644))
	}
	w := watch(t, "flight_recorder_directory:="+strconv.Quote(folder), "flight_recorder_megabytes:=1")
	w.Await(w.Navigate(treeFile(t, "<AlwaysFailure/>")).Done)
	w.Close()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.Len(t, entries, 4)
	assert.Equal(t, "20200102-000000.000-aborted.btrec", entries[0].Name())
	assert.Equal(t, "keep-this.btrec", entries[3].Name())
}

func TestALongGoalKeepsItsStartAndItsEnd(t *testing.T) {
	w := watch(t)
	busy := `<KeepRunningUntilFailure><Sequence>` + strings.Repeat("<AlwaysSuccess/>", 500) + `<Sleep msec="1"/></Sequence></KeepRunningUntilFailure>`
	goal := w.Navigate(treeFile(t, `<Sequence><ForceSuccess><ComputePathToPose goal="{goal}" server_name="nobody"/></ForceSuccess><Timeout msec="90000">`+busy+`</Timeout></Sequence>`))
	require.True(t, w.RunUntil(2*time.Minute, goal.Done))
	assert.NotContains(t, w.explained(), "Not kept", "a troubled run goes to disk before the tape drops it")
	tape := filepath.Join(t.TempDir(), "tape.btrec")
	assert.Less(t, len(w.Clip().File()), 5<<20)
	require.NoError(t, os.WriteFile(tape, w.Clip().File(), 0o644))
	facts := byLabel(explain(t, tape))
	assert.Contains(t, facts["Got over"], "nobody")
	assert.Contains(t, facts["Not kept"], "in the middle")
	assert.Regexp(t, `^aborted after 92\.`, facts["Ended"])
}

func TestReplayedCountsAreThoseOfTheTree(t *testing.T) {
	w := watch(t)
	var runs, failures [200]int
	w.Nav.Observe(func(event navigator.Event) {
		if event.Kind == navigator.GoalStarted {
			event.Tree.Observe(func(n *bt.Node, from, to bt.Status) {
				if from != bt.Running && to != bt.Idle {
					runs[n.UID()-1]++
				}
				if to == bt.Failure {
					failures[n.UID()-1]++
				}
			})
		}
	})
	w.drive(func() {
		w.Sim.SetLocalized(false)
		w.After(time.Minute, func() { w.Sim.SetLocalized(true) })
	})
	player := w.played()
	require.NotEmpty(t, player.Nodes)
	for i, node := range player.Nodes {
		assert.Equal(t, fmt.Sprint(bt.Idle, runs[i], failures[i]), fmt.Sprint(node.Status, node.Runs, node.Failures), player.Tree.Nodes[i].Name)
	}
	goal := player.Current()
	assert.InDelta(t, (goal.To - goal.From).Seconds(), player.Nodes[0].Spent(player.At).Seconds(), 0.1)
}

func TestRecordingASteadyTickAllocatesNothing(t *testing.T) {
	tree := treeFile(t, `<ReactiveSequence><AlwaysSuccess/><Inverter><AlwaysFailure/></Inverter><Sleep msec="9000000"/></ReactiveSequence>`)
	perSecond := func(robot *robottest.Robot) float64 {
		robot.Navigate(tree)
		robot.Run(10 * time.Second)
		return testing.AllocsPerRun(20, func() { robot.Run(time.Second) })
	}
	assert.LessOrEqual(t, perSecond(watch(t).Robot), perSecond(robottest.Start(t, func(*navigator.Navigator) {})))
}
