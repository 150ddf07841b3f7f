// Package wide_test times the commands and the web view on small and large inputs.
package wide_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/internal/monitor/web"
	"btnav/scenario"
)

const (
	condition = `<TransformAvailable child="base_link" parent="map"/>`
	drive     = `<PipelineSequence>
		<RateController hz="5"><ComputePathToPose goal="{goal}" path="{path}"/></RateController>
		<FollowPath path="{path}"/>
	</PipelineSequence>`
)

func write(b *testing.B, name string, content []byte) string {
	path := filepath.Join(b.TempDir(), name)
	require.NoError(b, os.WriteFile(path, content, 0o600))
	return path
}

// treeFile is a tree of about that many nodes, in which every leaf is ticked at every tick of a drive.
func treeFile(b *testing.B, nodes int, leaf string) string {
	group := "<ReactiveSequence>\n" + strings.Repeat(leaf+"\n", 9) + "</ReactiveSequence>\n"
	return write(b, "tree.xml", []byte(`<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveSequence>`+
		strings.Repeat(group, nodes/10)+drive+`</ReactiveSequence></BehaviorTree></root>`))
}

func forEachSize(b *testing.B, run func(b *testing.B, nodes int)) {
	for _, nodes := range []int{30, 1000, 10_000} {
		b.Run(fmt.Sprint(nodes, "Nodes"), func(b *testing.B) { run(b, nodes) })
	}
}

// timeCommand returns what the command printed.
func timeCommand(b *testing.B, args ...string) string {
	var output bytes.Buffer
	for b.Loop() {
		output.Reset()
		app := cli.New(nil)
		app.Stdout, app.Stderr = &output, &output
		require.Zero(b, app.Run(b.Context(), append(args, "--distro", "jazzy")), &output)
	}
	return output.String()
}

func timeScenario(b *testing.B, text string) {
	timeCommand(b, "test", write(b, "scenario.yaml", []byte(text)))
}

// shortDrive takes about 10 simulated seconds.
func shortDrive(tree string) string {
	return fmt.Sprintf("{tree: %q, goal: [7, 2], expect: {result: succeeded}}", tree)
}

func BenchmarkCheck(b *testing.B) {
	forEachSize(b, func(b *testing.B, nodes int) { timeCommand(b, "check", treeFile(b, nodes, condition)) })
}

func BenchmarkGoal(b *testing.B) {
	forEachSize(b, func(b *testing.B, nodes int) { timeScenario(b, shortDrive(treeFile(b, nodes, condition))) })
}

func BenchmarkGoalWithGenericNodes(b *testing.B) {
	for _, leaf := range []struct{ name, element string }{
		{"CheckTopic", `<CheckTopic type="sensor_msgs/msg/BatteryState" topic="battery_status" field="percentage" above="0.01"/>`},
		{"CheckService", `<CheckService type="nav2_msgs/srv/ClearEntireCostmap" service_name="local_costmap/clear_entirely_local_costmap"/>`},
		{"Publish", `<Publish type="geometry_msgs/msg/PoseStamped" topic="goal_copy" message="{goal}" message.header.stamp="now"/>`},
	} {
		for _, nodes := range []int{10, 100} {
			b.Run(fmt.Sprint(leaf.name, "/", nodes, "Nodes"), func(b *testing.B) { timeScenario(b, shortDrive(treeFile(b, nodes, leaf.element))) })
		}
	}
}

func BenchmarkWaypoints(b *testing.B) {
	for _, count := range []int{2, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var poses []string
			for i := range count {
				poses = append(poses, fmt.Sprintf("[%g, 2]", 2+5*float64(i+1)/float64(count)))
			}
			timeScenario(b, "{goals: ["+strings.Join(poses, ", ")+"], expect: {result: succeeded}}")
		})
	}
}

func newWorld(b *testing.B, text string) *scenario.World {
	s, err := scenario.Parse("scenario.yaml", []byte(text))
	require.NoError(b, err)
	w, err := scenario.NewWorld(s, scenario.Options{Endless: true})
	require.NoError(b, err)
	return w
}

// BenchmarkWebView is a browser's requests in mid-drive, with the scan drawn: the first to a view, and each later one.
func BenchmarkWebView(b *testing.B) {
	const frame = "/frame?rows=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"
	forEachSize(b, func(b *testing.B, nodes int) {
		w := newWorld(b, shortDrive(treeFile(b, nodes, condition)))
		w.Step(2 * time.Second)
		open := func(b *testing.B) *web.Server {
			server, err := web.Serve("127.0.0.1:0", w.Monitor.Live(), nil)
			require.NoError(b, err)
			fetch(b, w, server.URL+"/tree")
			return server
		}
		b.Run("Open", func(b *testing.B) {
			for b.Loop() {
				open(b).Close()
			}
		})
		b.Run("Frame", func(b *testing.B) {
			server := open(b)
			defer server.Close()
			for b.Loop() {
				fetch(b, w, server.URL+frame)
			}
		})
	})
}

// fetch steps the navigator's node, which hands over the recording, until the answer has come.
func fetch(b *testing.B, w *scenario.World, url string) {
	var done atomic.Bool
	go func() {
		defer done.Store(true)
		response, err := http.Get(url)
		if err == nil {
			defer response.Body.Close()
			_, err = io.Copy(io.Discard, response.Body)
		}
		if err != nil || response.StatusCode != http.StatusOK {
			b.Error("no answer:", err)
		}
	}()
	for !done.Load() {
		w.Node.Step()
		runtime.Gosched()
	}
}
