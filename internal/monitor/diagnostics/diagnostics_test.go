package diagnostics_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/internal/monitor/diagnostics"
	"btnav/internal/testrig/robottest"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

type reports struct {
	count  int
	latest map[string]msgs.DiagnosticStatus
}

func subscribe(t *testing.T, robot *robottest.Robot) *reports {
	r := &reports{}
	_, err := ros.Subscribe(robot.Client, msgs.DiagnosticArrayMsg, "/diagnostics", ros.DefaultQoS, ros.Prompt, func(array *msgs.DiagnosticArray) {
		r.count, r.latest = r.count+1, map[string]msgs.DiagnosticStatus{}
		for _, status := range array.Status {
			status.Values = slices.Clone(status.Values)
			r.latest[status.Name] = status
		}
	})
	require.NoError(t, err)
	return r
}

func (r *reports) expect(t *testing.T, name string, level uint8, message string) []msgs.KeyValue {
	t.Helper()
	status, ok := r.latest["bt_navigator: "+name]
	require.True(t, ok, "no status %s in %v", name, r.latest)
	assert.Equal(t, level, status.Level, name)
	assert.Contains(t, status.Message, message)
	return status.Values
}

func TestReportsFollowTheRobot(t *testing.T) {
	robot := robottest.Start(t, diagnostics.Attach)
	got := subscribe(t, robot)
	robot.Navigate("")
	robot.Run(2 * time.Second)
	got.expect(t, "Mode", msgs.DiagnosticOK, "navigating")
	got.expect(t, "Localization", msgs.DiagnosticOK, "localized")
	got.expect(t, "Server /follow_path", msgs.DiagnosticOK, "ready")
	assert.Equal(t, []msgs.KeyValue{{Key: "overruns", Value: "0"}}, got.expect(t, "Ticks", msgs.DiagnosticOK, "on time"))

	robot.Sim.SetLocalized(false)
	require.NoError(t, robot.Sim.Kill("spin"))
	robot.Run(5 * time.Second)
	got.expect(t, "Mode", msgs.DiagnosticWarn, "lost")
	got.expect(t, "Server /spin", msgs.DiagnosticWarn, ros.ErrNoServer.Error())
	values := got.expect(t, "Localization", msgs.DiagnosticError, "map -> base_link is stale")
	age, err := strconv.ParseFloat(values[1].Value, 64)
	require.NoError(t, err)
	assert.InDelta(t, 4, age, 1.1)
}

func TestLocalizationIsGoodInDoubtOrLost(t *testing.T) {
	state := func(name string) msgs.KeyValue { return msgs.KeyValue{Key: "state", Value: name} }
	robot := robottest.Start(t, diagnostics.Attach, "check_localization:=false")
	got := subscribe(t, robot)
	robot.Run(2 * time.Second)
	assert.Contains(t, got.expect(t, "Localization", msgs.DiagnosticOK, "localized"), state("good"))
	robot.Sim.Mislocalize(grid.At(3, 0, 0), 0, 0)
	robot.Run(2500 * time.Millisecond)
	assert.Contains(t, got.expect(t, "Localization", msgs.DiagnosticWarn, "in doubt: the pose has jumped"), state("in doubt"))

	robot = robottest.Start(t, diagnostics.Attach)
	got = subscribe(t, robot)
	robot.Run(2 * time.Second)
	require.NoError(t, robot.Sim.Carry(grid.At(19, 10, 2)))
	robot.Run(3 * time.Second)
	assert.Contains(t, got.expect(t, "Localization", msgs.DiagnosticError, "the robot seems to be at (19.0"), state("lost"))
}

func TestOnceASecondAndOnlyToSubscribers(t *testing.T) {
	robot := robottest.Start(t, diagnostics.Attach)
	published := 0
	robot.Tap(func(message membus.Message) {
		if message.Name == "/diagnostics" {
			published++
		}
	})
	robot.Run(5*time.Second + time.Second/2)
	assert.Zero(t, published)

	got := subscribe(t, robot)
	robot.Run(5 * time.Second)
	assert.Equal(t, [2]int{5, 5}, [2]int{published, got.count})

	robot.Nav.Lifecycle.Trigger(lifecycle.Deactivate, func(error) { robot.Nav.Lifecycle.Trigger(lifecycle.Cleanup, nil) })
	robot.Run(5 * time.Second)
	assert.Equal(t, 5, got.count, "unconfigured")
	robot.Nav.Lifecycle.Start(nil)
	robot.Run(5 * time.Second)
	assert.Equal(t, 10, got.count, "configured again")
}
