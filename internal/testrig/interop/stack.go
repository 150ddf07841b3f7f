//go:build linux

package interop

import (
	_ "embed"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"btnav/msgs"
	"btnav/ros"
)

const (
	navigationUp   = `lifecycle_manager_navigation\]: .*Managed nodes are active`
	localizationUp = `lifecycle_manager_localization\]: .*Managed nodes are active`
	// ourProcess is how ros2 launch reports the start of our program.
	ourProcess = `\[navigator-\d+\]: process started with pid \[(\d+)\]`
)

//go:embed selectors.yaml
var selectorsOverlay string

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

// withTwoOfEachPlugin writes the installed parameter file with selectors.yaml laid over it.
func (s *suite) withTwoOfEachPlugin(t *testing.T) string {
	overlay := selectorsOverlay
	if s.distro == msgs.Humble {
		overlay = strings.Replace(overlay, "nav2_theta_star_planner::", "nav2_theta_star_planner/", 1)
	}
	return overlaid(t, installedParameters(t), overlay)
}

func installedParameters(t *testing.T) string {
	return share(t, "nav2_bringup", "params/nav2_params.yaml")
}

// readYAML keeps each scalar as it was written: ROS tells 1.0 from 1.
func readYAML(t *testing.T, path string) *yaml.Node {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var document yaml.Node
	require.NoError(t, yaml.Unmarshal(text, &document))
	return document.Content[0]
}

// overlaid writes a copy of a YAML file with some changes.
func overlaid(t *testing.T, path, overlay string) string {
	base := readYAML(t, path)
	merge(base, readYAML(t, writeFile(t, "overlay.yaml", overlay)))
	text, err := yaml.Marshal(base)
	require.NoError(t, err)
	return writeFile(t, filepath.Base(path), string(text))
}

// hasZones tells whether the installed launch files start the keep-out and speed filters.
func hasZones(t *testing.T) bool {
	return exists(share(t, "nav2_bringup", "launch/keepout_zone_launch.py"))
}

// launch starts one of the package's launch files with the build under test.
func (s *suite) launch(t *testing.T, file string, args ...string) *process {
	if s.Tag != "" {
		args = append([]string{"navigator:=" + s.program}, args...)
	}
	if hasZones(t) {
		// They are on by default, and need masks. Of two values the later counts.
		args = append([]string{"use_keepout_zones:=False", "use_speed_zones:=False"}, args...)
	}
	return start(t, "ros2", append([]string{"launch", "btnav", file}, args...)...)
}

// startBase puts a robot with no servers at the origin of a map.
func (s *suite) startBase(t *testing.T, namespace, floor string, flags ...string) *process {
	args := append([]string{"sim", "--base-only", "--map", floor}, flags...)
	return start(t, s.program, append(args, "--ros-args", "-r", "__ns:="+namespace, "-r", "/tf:=tf", "-r", "/tf_static:=tf_static")...)
}

// localizedRobot starts the whole of Nav2 on a base that localizes itself.
func (s *suite) localizedRobot(t *testing.T, namespace, floor string, args ...string) *robot {
	r := s.watch(t, namespace)
	r.base = s.startBase(t, namespace, floor, "--clock")
	r.bringUp(floor, args...)
	r.rests()
	return r
}

// bringUp starts the whole of Nav2. On a busy machine the manager may give up on one of Nav2's own
// servers, which is worth another try; if it gives up on the navigator, the test fails.
func (r *robot) bringUp(floor string, args ...string) {
	const attempts = 3
	for range attempts {
		r.stack = r.suite.launch(r.t, "bringup_launch.py", append(args, "map:="+floor)...)
		var server string
		r.until("Nav2 to come up", func() bool {
			r.pass(5 * pollPeriod)
			require.False(r.t, r.stack.done(), "the launch has ended")
			log := r.stack.output()
			server = failedServer(log)
			return server != "" || managersUp.MatchString(log)
		})
		if server == "" {
			return
		}
		require.NotEqual(r.t, "bt_navigator", server, "the manager gave up on the navigator")
		r.t.Logf("the manager gave up on %s", server)
		r.stack.stop()
	}
	require.Fail(r.t, "Nav2 did not come up")
}

var (
	managersUp = regexp.MustCompile(navigationUp + `(?s:.*)` + localizationUp + `|` + localizationUp + `(?s:.*)` + navigationUp)
	gaveUpOn   = regexp.MustCompile(`Failed to change state for node: (\w+)|Server (\w+) was unable to be reached|SERVER (\w+) IS DOWN`)
	waitingFor = regexp.MustCompile(`Waiting for service (\w+)/get_state`)
)

// failedServer names one that a manager gave up on, or has awaited for a minute: ros2 launch does
// not repeat a request to load a component if it gets lost in discovery.
func failedServer(log string) string {
	if match := gaveUpOn.FindStringSubmatch(log); match != nil {
		return strings.Join(match[1:], "")
	}
	const waitsInAMinute = 30
	for _, match := range waitingFor.FindAllStringSubmatch(log, -1) {
		if strings.Count(log, match[0]) >= waitsInAMinute {
			return match[1]
		}
	}
	return ""
}

// offerInitialPose tells AMCL where the robot starts, as RViz would, for as long as it asks.
func (r *robot) offerInitialPose() (stop func()) {
	poses := endpoint(r.probe, "initialpose", func() (*ros.Publisher[msgs.PoseWithCovarianceStamped], error) {
		return ros.NewPublisher(r.Node, msgs.PoseWithCovarianceStampedMsg, "initialpose", ros.DefaultQoS)
	})
	var origin msgs.PoseWithCovarianceStamped
	origin.Header.FrameID, origin.Pose.Pose = "map", msgs.Pose2D(0, 0, 0)
	offers := r.NewTimer(func() {
		if r.stack != nil && !strings.Contains(r.stack.output(), "Setting pose") {
			poses.Publish(&origin)
		}
	}).Every(time.Second)
	return func() {
		offers.Stop()
		poses.Close()
		delete(r.endpoints, "initialpose")
	}
}

func (s *suite) twoOfEachPlugin(t *testing.T) {
	s.localizedRobot(t, "/", depot(t, "depot"), "params_file:="+s.withTwoOfEachPlugin(t)).switchPlugins()
}

// sharedStack runs the cases that can share one Nav2, since it is slow to start. Its parameter
// file is the installed one, unmodified.
func (s *suite) sharedStack(t *testing.T) {
	r, floor := s.watch(t, "/"), depot(t, "depot")
	r.base = s.startBase(t, "/", floor, "--localizer", "none")
	args := []string{"use_composition:=False", "use_respawn:=True"}
	if hasZones(t) {
		args = append(args, "use_keepout_zones:=True", "keepout_mask:="+depot(t, "depot_keepout"), "use_speed_zones:=True", "speed_mask:="+depot(t, "depot_speed"))
	}
	stopOffers := r.offerInitialPose()
	r.bringUp(floor, args...)
	stopOffers()
	r.navigatorPID = r.untilLogged(r.stack, ourProcess)[1]
	r.untilLogged(r.stack, "Server bt_navigator connected with bond")

	for _, c := range []struct {
		name string
		run  func(*robot)
	}{
		{"Servers", (*robot).serversAnswerLikeStandIns},
		{"Healthy", (*robot).healthyRun},
		{"Obstacle", (*robot).obstacleOnTheWay},
		{"LostLocalization", (*robot).loseAndRegainLocalization},
		{"OffTheMap", (*robot).hopelessGoal},
		{"GivesUp", (*robot).failureThatStays},
		{"PlannerFails", drivesOnWithout("planner_selector", "GridBased")},
		{"SmootherFails", drivesOnWithout("smoother_selector", "simple_smoother")},
		{"ControllerFails", (*robot).unknownController},
		{"PointCloud", (*robot).surviveOnAPointCloud},
		{"ReplacedGoal", (*robot).replaceGoal},
		{"CancelledGoal", (*robot).cancelGoal},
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
