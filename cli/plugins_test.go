package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWithoutROSCommandsSayWhichPluginNodesTheyLackAndWhatToDo(t *testing.T) {
	t.Setenv("AMENT_PREFIX_PATH", "")
	const parameters = "{bt_navigator: {ros__parameters: {plugin_lib_names: [nav2_spin_action_bt_node, door_nodes]}}}"
	tree := oneLineTree(t, `<Sequence><IsDoorOpen/><Knock/></Sequence>`)
	scenario := "{goal: [3, 2], tree: " + tree + ", params: " + parameters
	for reason, args := range map[string][]string{
		"no ROS workspace":                   {"check", "--params", inputFile(t, "params.yaml", parameters), tree},
		"a simulated run has no ROS network": {"test", inputFile(t, "door.yaml", scenario+"}")},
	} {
		status, stdout, stderr := runOffline(t, args...)
		assert.NotZero(t, status)
		assert.Regexp(t, `unknown nodes "IsDoorOpen".*"Knock".*door_nodes cannot be loaded: `+reason+`.*stand_ins`, stdout+stderr)
	}
	status, stdout, stderr := runOffline(t, "test", inputFile(t, "door.yaml", scenario+", stand_ins: [{node: IsDoorOpen}, {node: Knock}]}"))
	assert.Zero(t, status, stdout+stderr)
}
