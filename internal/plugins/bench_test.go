package plugins_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/kit"
	"btnav/internal/host"
	"btnav/internal/plugins"
	"btnav/internal/robot"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
	"btnav/ros/transporttest"
)

// tickOf returns one tick of a condition of the real host's, beside a long path and 30 other entries.
// It needs a sourced workspace with btnav and the package in internal/testrig/interop/testdata.
func tickOf(b testing.TB) (tick func()) {
	catalog, err := plugins.Describe(plugins.Installed, []string{"btnav_test_plugins"}, time.Minute)
	if err != nil {
		b.Skipf("C++ plugins were tested only against a stand-in host: %v", err)
	}
	transporttest.Loopback(b)
	node, err := ros.NewNode(membus.New().Dial, ros.Config{Identity: ros.Identity{Name: "bt_navigator"}})
	require.NoError(b, err)
	store, err := params.NewStore(node, nil)
	require.NoError(b, err)
	h := host.New(node, store, func() {})
	require.NoError(b, h.Open(kit.Settings{Settings: robot.Settings{GlobalFrame: "map", BaseFrame: "base_link", LocalFrame: "odom", OdomTopic: "odom", ScanTopic: "scan"}}))
	runner := plugins.New(plugins.Config{
		Launch: plugins.Installed, Catalog: catalog, Env: h.Env, Core: &h.Core, Sources: new(params.Sources),
		Timeout: func() time.Duration { return time.Minute }, Goal: func() bt.Origin { return 1 },
	})
	b.Cleanup(runner.Close)
	tree, err := bt.LoadFile(runner.Register(btnodes.NewRegistry()), treeFile(b, `<IsStuck/>`), bt.Options{})
	require.NoError(b, err)
	require.NoError(b, tree.Blackboard().Entry("path").SetValue(&msgs.Path{Poses: make([]msgs.PoseStamped, 2000)}))
	for key := range 30 {
		require.NoError(b, tree.Blackboard().Entry(string(rune('A'+key))).SetValue(key))
	}
	tick = func() {
		for status := bt.Running; status != bt.Success; {
			runner.Drain()
			if status, err = tree.Tick(0); err != nil || status == bt.Failure {
				b.Fatal(status, err)
			}
		}
	}
	tick()
	return tick
}

func TestATickOfTheRealHostAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(1000, tickOf(t)))
}

func BenchmarkCondition(b *testing.B) {
	tick := tickOf(b)
	b.ReportAllocs()
	for b.Loop() {
		tick()
	}
}

// At the navigator's rate the host sleeps between ticks, and the caches grow cold.
func BenchmarkConditionAt100Hz(b *testing.B) {
	tick := tickOf(b)
	var took []time.Duration
	for b.Loop() {
		time.Sleep(10 * time.Millisecond)
		began := time.Now()
		tick()
		took = append(took, time.Since(began))
	}
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)/2]), "ns/op")
	b.ReportMetric(float64(took[len(took)*9/10]), "ns-p90")
}
