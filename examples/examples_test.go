package examples_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/ros/membus"
	"btnav/scenario"
)

func TestScenarios(t *testing.T) {
	for _, example := range []string{"declared", "delivery", "patrol"} {
		files, _ := filepath.Glob(filepath.Join(example, "*.scenario.yaml"))
		require.NotEmpty(t, files)
		for _, file := range files {
			t.Run(file, func(t *testing.T) {
				t.Parallel()
				s, err := scenario.Load(file)
				require.NoError(t, err)
				report, err := scenario.Run(s, scenario.Options{})
				require.NoError(t, err)
				assert.Empty(t, report.Failures)
			})
		}
	}
}

func TestAnEmergencyStopCancelsThePatrolAtTheNextTick(t *testing.T) {
	const pressedAt, period = 18 * time.Second, 10 * time.Millisecond
	s, err := scenario.Load("patrol/rounds.scenario.yaml")
	require.NoError(t, err)
	w, err := scenario.NewWorld(s, scenario.Options{})
	require.NoError(t, err)
	w.Step(pressedAt)
	cancelled := false
	w.Bus.Tap(func(m membus.Message) { cancelled = cancelled || m.Name == "/follow_path/_action/cancel_goal" })
	require.NotZero(t, w.Sim.Velocity())
	w.Step(membus.DefaultLatency + period)
	assert.True(t, cancelled)
}
