package scenario_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/scenario"
)

// The navigator never breaks these rules, so the test's own client starts the offending motion.
func TestMotionRulesAreAlwaysChecked(t *testing.T) {
	w, err := scenario.NewWorld(parse(t, "{goal: [9, 2], events: [{at: 2, do: cancel}]}"), scenario.Options{})
	require.NoError(t, err)
	spinner, err := ros.NewActionClient(w.Client, msgs.SpinAction, "spin")
	require.NoError(t, err)
	w.Step(time.Second)
	spinner.Send(&msgs.SpinGoal{TargetYaw: 6}, ros.GoalOptions{})
	report, err := w.Finish(t.Context())
	require.NoError(t, err)
	require.Len(t, report.Failures, 2)
	assert.Contains(t, report.Failures[0], "two motions at once: spin began at 1.004 s while follow_path was running")
	assert.Contains(t, report.Failures[1], "spin was still running when the result of goal 1 went out")
}
