package acceptance_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"btnav/cli"
	"btnav/internal/testrig/acceptance"
)

const sandboxParameters = "../../../docker/config/nav2_params.yaml"

func TestTheSimulationHasTheCoursesPlugins(t *testing.T) {
	text, err := os.ReadFile(sandboxParameters)
	require.NoError(t, err)
	var sections map[string]struct {
		Parameters struct {
			Planners    [2]string `yaml:"planner_plugins"`
			Controllers [2]string `yaml:"controller_plugins"`
		} `yaml:"ros__parameters"`
	}
	require.NoError(t, yaml.Unmarshal(text, &sections))
	assert.Equal(t, acceptance.Sandbox.Planners, sections["planner_server"].Parameters.Planners)
	assert.Equal(t, acceptance.Sandbox.Controllers, sections["controller_server"].Parameters.Controllers)
}

func TestTheSimulationHasAllThatTheShippedTreesUse(t *testing.T) {
	var out strings.Builder
	app := cli.New(nil)
	app.Stdout, app.Stderr = &out, &out
	status := app.Run(t.Context(), []string{"check", "--distro=jazzy", "--params", sandboxParameters,
		"../../../config/behavior_trees/navigate_to_pose.xml", "../../../config/behavior_trees/navigate_through_poses.xml"})
	assert.Equal(t, 0, status, out.String())
	assert.NotContains(t, out.String(), "warning:")
}
