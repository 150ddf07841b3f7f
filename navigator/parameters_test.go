package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/config"
	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/ros"
	"btnav/ros/params"
)

func TestDefaultsComeFromTheOtherServers(t *testing.T) {
	r := newRig(t, `
planner_server: {ros__parameters: {planner_plugins: [Theta, Grid]}}
controller_server:
  ros__parameters:
    controller_plugins: [Pursuit]
    goal_checker_plugins: [tight, loose]
    tight: {xy_goal_tolerance: 0.1}
local_costmap:
  local_costmap:
    ros__parameters:
      global_frame: wheel_odom
      plugins: [inflation, voxels]
      voxels: {observation_sources: front rear, front: {topic: /front/points}}
`)
	require.NoError(t, r.trigger(lifecycle.Configure))
	for _, value := range []string{
		`default_planner_id="Theta"`, `default_controller_id="Pursuit"`, `default_goal_checker_id="tight"`,
		`goal_reached_tol=0.1,`, `local_frame="wheel_odom"`, `survival_sensor_topic="/front/points"`,
	} {
		assert.Contains(t, r.log.String(), value)
	}
}

func TestShippedParameterFileStatesTheDefaults(t *testing.T) {
	file, err := config.Files.ReadFile("navigator.yaml")
	require.NoError(t, err)
	shipped, bare := newRig(t, string(file)), newRig(t, section())
	require.NoError(t, shipped.trigger(lifecycle.Configure))
	assert.Empty(t, shipped.nav.store.Undeclared())
	assert.Equal(t, bare.nav.params.describe(), shipped.nav.params.describe())
	assert.Equal(t, bare.nav.params.settings(), shipped.nav.params.settings())
}

func TestChangedParameterAppliesFromTheNextGoal(t *testing.T) {
	r := activeRig(t)
	first := r.send("")
	r.bus.Run(time.Second)
	require.NoError(t, r.nav.store.Set("goal_reached_tol", params.ValueOf(100.0)))
	assert.Equal(t, ros.GoalSucceeded, r.finish(first))
	assert.Less(t, r.robot.Pose().Distance(grid.WarehouseGoal.Point), 0.3)

	since := r.bus.Elapsed()
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.sendTo(onMap(grid.WarehouseStart), "")))
	assert.Empty(t, r.callsTo("follow_path", since))
}

func TestBadParameterFailsConfigureWithItsLine(t *testing.T) {
	r := newRig(t, section("local_survival_timeout: soon"))
	assert.ErrorContains(t, r.trigger(lifecycle.Configure), "params.yaml:3")
	assert.Equal(t, lifecycle.Unconfigured, r.nav.Lifecycle.State())
}

func TestOddParameterNamesAreWarnedOf(t *testing.T) {
	r := activeRig(t, "survival_moton: false", "default_bt_xml_filename: old.xml", "my_door_code: 7", "transform_tolerance: 0.2")
	log := r.log.String()
	assert.Contains(t, log, "params.yaml:3: parameter survival_moton is not one of the navigator's; did you mean survival_motion?")
	assert.Contains(t, log, "default_bt_xml_filename is outdated and has no effect; use default_nav_to_pose_bt_xml")
	assert.NotContains(t, log, "my_door_code")
	assert.NotContains(t, log, "transform_tolerance")
}

func TestSectionHiddenByANamespaceIsWarnedOf(t *testing.T) {
	var sources params.Sources
	require.NoError(t, sources.AddYAML("params.yaml", []byte(section("survival_motion: false"))))
	assert.Contains(t, unmatchedSection(&sources, ros.Identity{Name: NodeName, Namespace: "/robot1"}), "does not apply to /robot1/bt_navigator")
	assert.Empty(t, unmatchedSection(&sources, ros.Identity{Name: NodeName, Namespace: "/"}))
}
