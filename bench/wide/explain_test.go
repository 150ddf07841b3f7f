package wide_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// recording is of a goal that keeps failing to plan for that long, and is then cancelled.
func recording(b *testing.B, length time.Duration) []byte {
	tree := write(b, "tree.xml", []byte(`<root BTCPP_format="4"><BehaviorTree ID="Main"><KeepRunningUntilFailure><Sequence>
		<ComputePathToPose goal="{goal}" path="{path}"/>
		<ForceSuccess><ComputePathToPose goal="0;map;-50;0;0;0;0;0;1" path="{unused}"/></ForceSuccess>
		<Spin spin_dist="0.5"/>
	</Sequence></KeepRunningUntilFailure></BehaviorTree></root>`))
	w := newWorld(b, fmt.Sprintf("{tree: %q, goal: [7, 2], events: [{at: %g, do: cancel}]}", tree, length.Seconds()))
	w.Step(length + time.Second)
	return w.Monitor.Clip().File()
}

// BenchmarkExplain reads a short recording, and one that has filled the recorder's memory.
func BenchmarkExplain(b *testing.B) {
	for _, length := range []time.Duration{time.Minute, time.Hour} {
		content := recording(b, length)
		for _, flags := range [][]string{{"--timeline"}, {"--mcap", filepath.Join(b.TempDir(), "run.mcap")}} {
			b.Run(fmt.Sprint(length, "/", flags[0][2:]), func(b *testing.B) {
				timeCommand(b, append([]string{"explain", write(b, "run.btrec", content)}, flags...)...)
				b.ReportMetric(float64(len(content))/1024, "KiB")
			})
		}
	}
}

func BenchmarkExplainAThousand(b *testing.B) {
	folder, content := b.TempDir(), recording(b, time.Minute)
	for i := range 1000 {
		require.NoError(b, os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".btrec")), content, 0o600))
	}
	timeCommand(b, "explain", folder)
}
