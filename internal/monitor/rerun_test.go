package monitor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
)

func navigatorCommand(t *testing.T, args ...string) (status int, output string) {
	var text strings.Builder
	app := cli.New(nil)
	app.Stdout, app.Stderr = &text, &text
	return app.Run(t.Context(), args), text.String()
}

// replayed records a scenario among some files, and returns the one made of that recording, in the folder case.
func replayed(t *testing.T, files map[string]string) string {
	t.Chdir(t.TempDir())
	files["field.yaml"] += "\nexpect: {result: rejected}" // only a run that fails is recorded
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	status, output := navigatorCommand(t, "test", "--record", ".", "field.yaml")
	require.Equal(t, 1, status, output)
	for name := range files {
		require.NoError(t, os.Remove(name))
	}
	assert.Contains(t, explain(t, "field.btrec", "--scenario", "case"), "it ends as the recording did")
	status, output = navigatorCommand(t, "test", "case/scenario.yaml")
	assert.Zero(t, status, output)
	text, err := os.ReadFile("case/scenario.yaml")
	require.NoError(t, err)
	t.Log("\n" + string(text))
	return string(text)
}

func document(trees string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="Main">` + trees + `</root>`
}

func TestAScenarioReplaysWhatTheRobotMet(t *testing.T) {
	text := replayed(t, map[string]string{
		"tree.xml": document(`<BehaviorTree ID="Main">` + replanning + `</BehaviorTree>`),
		"field.yaml": `
tree: tree.xml
params: {local_survival_timeout: 33, default_planner_id: "a: b"}
speed: 0.2
goal: [6, 2]
events:
  - {at: 1, do: slow, server: compute_path_to_pose, seconds: 0.4}
  - {at: 3, do: publish, topic: planner_selector, data: Smac}
  - {at: 5, do: pause}
  - {at: 7, do: resume}
  - {at: 19, do: fail, server: follow_path, error_code: 105}`,
	})
	// At the simulator's own speed the robot would be there before the failure.
	for _, line := range []string{
		`speed: 0\.(19|20)`, `do: slow, server: compute_path_to_pose, seconds: 0\.4\d?}`, `at: 2\.9\d+, do: publish, topic: planner_selector, data: "Smac"`,
		`at: 5(\.0\d+)?, do: pause`, `at: 1[89]\.\d+, do: fail, server: follow_path, error_code: 105`, `do: heal, server: follow_path}  # assumed`,
	} {
		assert.Regexp(t, line, text)
	}
	assert.Equal(t, 1, strings.Count(text, "do: slow"), "a pause is no server's delay")
	parameters, err := os.ReadFile("case/params.yaml")
	require.NoError(t, err)
	assert.Contains(t, string(parameters), "ros__parameters:\n    default_planner_id: \"a: b\"\n    local_survival_timeout: 33.0\n")

	status, output := navigatorCommand(t, "explain", "field.btrec", "--scenario", "case")
	assert.Equal(t, 2, status)
	assert.Contains(t, output, "exists already")
}

func TestAScenarioBringsAMissionsFilesAndStandsInForItsOwnNodes(t *testing.T) {
	text := replayed(t, map[string]string{
		"main.xml":       document(`<include path="parts/door.xml"/><BehaviorTree ID="Main"><Repeat num_cycles="5"><SubTree ID="Door"/></Repeat></BehaviorTree>`),
		"parts/door.xml": `<root BTCPP_format="4"><BehaviorTree ID="Door"><OpenDoor/></BehaviorTree></root>`,
		"field.yaml": `
params: {mission_tree: main.xml}
stand_ins: [{node: OpenDoor, returns: [success, success, failure], seconds: 2}]
events: [{do: start_mission}]`,
	})
	assert.Regexp(t, `node: "OpenDoor", seconds: 2(\.0\d+)?, returns: \[success, success, failure]`, text)
}

func TestAScenarioStartsWithTheLossThatItsGoalWasSentInto(t *testing.T) {
	text := replayed(t, map[string]string{"field.yaml": `
params: {local_survival_timeout: 12}
events: [{do: lose_scan}, {at: 8, do: goal, pose: [6, 2]}]`})
	assert.Regexp(t, `at: 0, do: lose_scan}\n.*at: (7\.[89]|8)`, text)
}

func TestARecordingOfTheFirstReleaseBecomesAScenario(t *testing.T) {
	assert.Contains(t, explain(t, "record/testdata/version1.btrec", "--scenario", t.TempDir()), "it ends as the recording did")
}
