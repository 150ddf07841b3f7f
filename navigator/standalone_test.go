package navigator_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/scenario"
)

const spinForever = `<KeepRunningUntilFailure><Spin spin_dist="3" is_recovery="false"/></KeepRunningUntilFailure>`

func writeMission(t *testing.T, folder, element string) {
	tree := `<root BTCPP_format="4"><BehaviorTree ID="Mission">` + element + `</BehaviorTree></root>`
	require.NoError(t, os.WriteFile(filepath.Join(folder, "mission.xml"), []byte(tree), 0o600))
}

func missionWorld(t *testing.T, folder, element, text string) (*scenario.World, error) {
	writeMission(t, folder, element)
	s, err := scenario.Parse(filepath.Join(folder, "scenario.yaml"), []byte(text))
	require.NoError(t, err)
	return scenario.NewWorld(s, scenario.Options{})
}

func TestMissions(t *testing.T) {
	const manual, automatic = "params: {mission_tree: mission.xml}\n", "params: {mission_tree: mission.xml, mission_autostart: true}\n"
	for name, c := range map[string]struct{ tree, scenario string }{
		"starts and stops": {spinForever, manual + `
events: [{at: 2, do: start_mission}, {at: 3, do: start_mission}, {at: 9, do: stop_mission}, {at: 10, do: stop_mission}]
expect:
  goals: [{result: canceled}]
  still: [[0, 2], {min: 9.1}]
  moving: [[8, 9]]
  log: [{contains: running already, count: 1}, {contains: no mission is running, count: 1}]`},
		"ends by itself and runs again": {`<Spin/>`, manual + `
events: [{at: 0, do: start_mission}, {at: 10, do: start_mission}]
expect: {goals: [{result: succeeded}, {result: succeeded}], calls: [{server: spin, count: 2}]}`},
		"pauses": {spinForever, manual + `
events: [{at: 0, do: start_mission}, {at: 2, do: pause}, {at: 5, do: resume}, {at: 7, do: stop_mission}]
expect: {still: [[2.1, 5]], moving: [[5, 6]]}`},
		"keeps goals out, and is kept out by them": {spinForever, manual + `
goal: [4, 2, 0]
events: [{at: 1, do: start_mission}, {at: 20, do: start_mission}, {at: 21, do: goal, pose: [2, 2, 0]}, {at: 22, do: stop_mission}]
expect:
  goals: [{result: succeeded}, {result: canceled}, {result: aborted, error_contains: a mission goal is running}]
  log: [{contains: [start_mission was refused, a navigate_to_pose goal is running]}]`},
		"says which time limit ended it": {`<Sequence><Inverter><AlwaysFailure/></Inverter><Timeout name="Shift" msec="2000">` + spinForever + `</Timeout></Sequence>`, manual + `
events: [{at: 0, do: start_mission}]
expect: {result: aborted, error_contains: [Shift, ran out of time], still: [{min: 2.1}]}`},
		"starts by itself once localized": {`<Spin/>`, automatic + `
localized: false
events: [{at: 5, do: restore_localization}]
expect: {goals: [{result: succeeded}], still: [[0, 5]]}`},
		"does not start by itself after a stop": {`<Spin/>`, automatic + `
localized: false
events: [{at: 1, do: stop_mission}, {at: 5, do: restore_localization}]
expect: {calls: [{server: spin, count: 0}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			w, err := missionWorld(t, t.TempDir(), c.tree, c.scenario)
			require.NoError(t, err)
			w.Step(7 * time.Second) // a mission that starts by itself is no event for Finish to wait for
			report, err := w.Finish(t.Context())
			require.NoError(t, err)
			assert.Empty(t, report.Failures)
		})
	}
}

func TestAMissionIsReloadedAndEndsWithTheNavigator(t *testing.T) {
	folder := t.TempDir()
	w, err := missionWorld(t, folder, `<AlwaysSuccess/>`, "params: {mission_tree: mission.xml}\nevents: [{at: 1, do: start_mission}]")
	require.NoError(t, err)
	writeMission(t, folder, spinForever)
	w.Step(2 * time.Second)
	require.NotZero(t, w.Sim.Velocity())

	w.Navigator.Lifecycle.Shutdown(func() {})
	w.Step(100 * time.Millisecond)
	assert.Zero(t, w.Sim.Velocity())
	assert.Equal(t, "the navigator was deactivated", w.Goals()[0].Error)
}

func TestAMissionCannotCallItsOwnNavigator(t *testing.T) {
	const call = `<SendGoal type="nav2_msgs/NavigateToPose" server_name="/navigate_to_pose"/>`
	_, err := missionWorld(t, t.TempDir(), call, "params: {mission_tree: mission.xml}")
	assert.ErrorContains(t, err, "mission.xml:1: SendGoal: /navigate_to_pose is served by this navigator")

	_, err = missionWorld(t, t.TempDir(), call, `params: {mission_tree: mission.xml, navigators: [""]}`)
	assert.NoError(t, err)
}
