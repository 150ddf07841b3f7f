//go:build linux

package interop

import (
	_ "embed"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"btnav/msgs"
)

const (
	navigationUp = `lifecycle_manager_navigation\]: .*Managed nodes are active`
	// ourProcess is how ros2 launch reports the start of our program.
	ourProcess = `\[navigator-\d+\]: process started with pid \[(\d+)\]`
)

//go:embed robot.yaml
var robotOverlay string

// merge lays one YAML mapping over another.
func merge(base, overlay *yaml.Node) {
	if base.Kind != yaml.MappingNode || overlay.Kind != yaml.MappingNode {
		*base = *overlay
		return
	}
	values := map[string]*yaml.Node{}
	for pair := range slices.Chunk(base.Content, 2) {
		values[pair[0].Value] = pair[1]
	}
	for pair := range slices.Chunk(overlay.Content, 2) {
		if value, both := values[pair[0].Value]; both {
			merge(value, pair[1])
		} else {
			base.Content = append(base.Content, pair...)
		}
	}
}

// robotParameters writes the installed parameter file with robot.yaml laid over it.
func (s *suite) robotParameters(t *testing.T) string {
	overlay := robotOverlay
	if s.distro == msgs.Humble {
		overlay = strings.Replace(overlay, "nav2_theta_star_planner::", "nav2_theta_star_planner/", 1)
	}
	if prefixOf("dwb_critics") != "" {
		overlay = strings.Replace(overlay, "nav2_rotation_shim_controller::RotationShimController", "dwb_core::DWBLocalPlanner", 1)
	}
	installed, err := os.ReadFile(share(t, "nav2_bringup", "params/nav2_params.yaml"))
	require.NoError(t, err)
	// Nodes keep each scalar as it was written: ROS tells 1.0 from 1.
	var base, changes yaml.Node
	require.NoError(t, yaml.Unmarshal(installed, &base))
	require.NoError(t, yaml.Unmarshal([]byte(overlay), &changes))
	merge(base.Content[0], changes.Content[0])
	text, err := yaml.Marshal(&base)
	require.NoError(t, err)
	return writeFile(t, "nav2_params.yaml", string(text))
}

// launch starts one of the package's launch files with the build under test.
func (s *suite) launch(t *testing.T, file string, args ...string) *process {
	if s.Tag != "" {
		args = append([]string{"navigator:=" + s.program}, args...)
	}
	if s.distro >= msgs.Kilted {
		args = append(args, "use_keepout_zones:=False", "use_speed_zones:=False")
	}
	return start(t, "ros2", append([]string{"launch", "btnav", file}, args...)...)
}

// startBase puts a robot with no servers on the depot map.
func (s *suite) startBase(t *testing.T, namespace string, flags ...string) *process {
	args := append([]string{"sim", "--base-only", "--map", depotMap(t)}, flags...)
	return start(t, s.program, append(args, "--ros-args", "-r", "__ns:="+namespace, "-r", "/tf:=tf", "-r", "/tf_static:=tf_static")...)
}

// bringUp starts the whole of Nav2. On a busy machine the manager may give up on one of Nav2's own
// servers, which is worth another try; if it gives up on the navigator, the test fails.
func (r *robot) bringUp(args ...string) {
	const attempts, gaveUp = 3, `Failed to change state for node: (\w+)|Server (\w+) was unable to be reached|SERVER (\w+) IS DOWN`
	for range attempts {
		r.stack = r.suite.launch(r.t, "bringup_launch.py", append(args, "map:="+depotMap(r.t))...)
		server := strings.Join(r.untilLogged(r.stack, navigationUp+"|"+gaveUp)[1:], "")
		if server == "" {
			return
		}
		require.NotEqual(r.t, "bt_navigator", server, "the manager gave up on the navigator")
		r.t.Logf("the manager gave up on %s", server)
		r.stack.stop()
	}
	require.Fail(r.t, "Nav2 did not come up")
}

// sharedStack runs the cases that can share one Nav2, since it is slow to start.
func (s *suite) sharedStack(t *testing.T) {
	r := s.watch(t, "/")
	r.base = s.startBase(t, "/", "--localizer", "none")
	r.bringUp("params_file:="+s.robotParameters(t), "use_composition:=False", "use_respawn:=True")
	r.navigatorPID = r.untilLogged(r.stack, ourProcess)[1]
	r.untilLogged(r.stack, "Server bt_navigator connected with bond")

	for _, c := range []struct {
		name string
		run  func(*robot)
	}{
		{"Servers", (*robot).serversAnswerLikeStandIns},
		{"D1", (*robot).healthyRun},
		{"D1Obstacle", (*robot).obstacleOnTheWay},
		{"D3", (*robot).switchPlugins},
		{"D4D5D6", (*robot).loseAndRegainLocalization},
		{"D8GivesUp", (*robot).failureThatStays},
		{"D8Planner", failureThatPasses("planner_selector", "GridBased")},
		{"D8Smoother", failureThatPasses("smoother_selector", "simple_smoother")},
		{"D8Controller", failureThatPasses("controller_selector", "Brisk")},
		{"D10PointCloud", (*robot).surviveOnAPointCloud},
		{"D11", (*robot).replaceGoal},
		{"D12", (*robot).cancelGoal},
		{"SendGoal", (*robot).ros2Action},
		{"Tools", (*robot).ros2Tools},
		{"SimpleCommander", (*robot).simpleCommander},
		{"WaypointFollower", (*robot).waypointFollower},
		{"Manager", (*robot).managerCommands},
		{"Respawn", (*robot).respawn},
		{"OtherDistro", (*robot).serversOfAnotherDistro},
	} {
		t.Run(c.name, func(t *testing.T) {
			r.begin(t)
			c.run(r)
		})
	}
}
