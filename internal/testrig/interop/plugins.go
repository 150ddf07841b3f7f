//go:build linux

package interop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

const (
	testPlugins = "btnav_test_plugins"
	// pluginParameters allow for a busy machine, where Nav2's base classes do not by default.
	pluginParameters = `
controller_server:
  ros__parameters: {controller_plugins: [Brisk]}
bt_navigator:
  ros__parameters:
    plugin_lib_names: [nav2_spin_action_bt_node, btnav_test_plugins]
    default_server_timeout: 2000
    wait_for_service_timeout: 20000
    plugin_timeout: 6.0
`
	planAndFollow = `<Sequence><ComputePathToPose goal="{goal}" path="{path}" planner_id="GridBased"/>
		<FollowPath path="{path}" controller_id="Brisk"/></Sequence>`
)

// plugins builds the package in testdata as a user would build theirs, and runs its nodes.
func (s *suite) plugins(t *testing.T) {
	if !exists(executable(t, "btnav", "plugin_host")) {
		t.Skipf("no plugin host is built for %s", s.distro)
	}
	if prefixOf(testPlugins) == "" {
		source := strings.TrimSpace(mustRun(t, exec.Command("go", "list", "-f", "{{.Dir}}", "btnav/internal/testrig/interop")))
		workspace := t.TempDir()
		mustRun(t, in(workspace, exec.Command("colcon", "build", "--paths", filepath.Join(source, "testdata", testPlugins))))
		t.Setenv("LD_LIBRARY_PATH", filepath.Join(workspace, "install", testPlugins, "lib")+":"+os.Getenv("LD_LIBRARY_PATH"))
	}
	t.Run("Commands", s.pluginCommands)
	t.Run("Surroundings", s.pluginSurroundings)
	t.Run("Stack", s.pluginStack)
}

func treeOf(t *testing.T, body string) string {
	return writeFile(t, "tree.xml", `<root BTCPP_format="4"><BehaviorTree ID="Main">`+body+`</BehaviorTree></root>`)
}

func (s *suite) pluginCommands(t *testing.T) {
	p, parameters := s.join(t, "/"), writeFile(t, "params.yaml", pluginParameters)
	output, err := p.run(s.program, "nodes", "--groot", "--params", parameters)
	require.NoError(t, err, output)
	assert.Contains(t, output, `<Control ID="FirstToEnd"/>`)
	assert.Regexp(t, `<input_port name="angle" type="double" default="1[.0]*">Radians`, output)
	assert.Contains(t, output, `<output_port name="token" type="(anonymous namespace)::Token"`)

	output, err = p.run(s.program, "check", "--params", parameters, treeOf(t, `<Twirl angel="2"/>`))
	assert.Error(t, err)
	assert.Contains(t, output, `did you mean "angle"?`)

	for library, fault := range map[string]string{
		"absent":               `libabsent.so is not in LD_LIBRARY_PATH`,
		"btnav_foreign_plugin": `libof_another_distro.so: .*built for another distro`,
	} {
		output, err = p.run(s.program, "check", treeOf(t, `<Theirs/>`), "--ros-args", "-p", "plugin_lib_names:=["+library+"]")
		assert.Error(t, err)
		assert.Regexp(t, `error: unknown node "Theirs".*`+library+` cannot be loaded: `+fault, output)
	}
}

// hostsOf lists the plugin hosts that a process has started.
func hostsOf(pid int) (hosts []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		var id, parent int
		var state string
		stat, _ := os.ReadFile(file)
		if _, err := fmt.Sscanf(string(stat), "%d (plugin_host) %s %d", &id, &state, &parent); err == nil && parent == pid {
			hosts = append(hosts, id)
		}
	}
	return hosts
}

func alive(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// pluginSurroundings runs in a namespace and in simulated time, against the stand-ins.
func (s *suite) pluginSurroundings(t *testing.T) {
	p := s.join(t, "/robot1")
	clock, err := ros.NewPublisher(p.Node, msgs.ClockMsg, "/clock", ros.DefaultQoS)
	require.NoError(t, err)
	p.NewTimer(func() { clock.Publish(&msgs.Clock{Clock: msgs.Time(1000*time.Second + p.Steady())}) }).Every(pollPeriod)
	require.NoError(t, p.UseSimTime(true))
	servers, err := sim.New(p.Node, sim.Config{Start: grid.At(2, 2.5, 0)})
	require.NoError(t, err)
	defer servers.Close()

	parameters := writeFile(t, "params.yaml", strings.Replace(pluginParameters, "bt_navigator", "/**/bt_navigator", 1)+`
    my_gain: 2.5
    use_sim_time: true
/**/bt_navigator_navigate_to_pose_rclcpp_node:
  ros__parameters:
    own: section`)
	navigator := start(t, s.program, "run", "--autostart", "--ros-args", "--params-file", parameters,
		"-r", "__ns:=/robot1", "-r", "/tf:=tf", "-r", "/tf_static:=tf_static", "-r", "orders:=/fleet/orders")
	p.untilLogged(navigator, "IsStuck of the plugin btnav_test_plugins takes the place of the navigator's own")
	p.until("the navigator to be active", func() bool { return p.state() == "active" })
	p.pass(2 * time.Second) // for its transforms
	assert.Empty(t, hostsOf(navigator.pid), "no tree needs one yet")

	p.ends(p.navigate(grid.At(4, 2.5, 0), treeOf(t, `<Sequence><IsStuck/><Script code="note := 'hello'"/><Survey/>
		<ScriptCondition code="surveyed == 7"/></Sequence>`)), ros.GoalSucceeded)
	assert.Regexp(t, "^/robot1/bt_navigator_navigate_to_pose_rclcpp_node gain=2.5 own=section topic=/fleet/orders now=1[0-9]{3}[.0-9]* "+
		"timeouts=2000,10 x=2 speed=0 goal=4 note=hello", p.untilLogged(navigator, `Survey: (.*)`)[1])

	hosts := hostsOf(navigator.pid)
	require.Len(t, hosts, 1)
	p.navigate(grid.At(4, 2.5, 0), treeOf(t, `<Allowed blocks_ms="3600000"/>`))
	p.pass(time.Second)
	require.NoError(t, syscall.Kill(navigator.pid, syscall.SIGKILL))
	p.until("the end of the host", func() bool { return !alive(hosts[0]) })
}

func (s *suite) pluginStack(t *testing.T) {
	parameters := overlaid(t, s.withTwoOfEachPlugin(t), pluginParameters)
	r := s.localizedRobot(t, "/", depot(t, "depot"), "params_file:="+parameters, "use_composition:=False")
	r.navigatorPID = r.untilLogged(r.stack, ourProcess)[1]
	run := func(name string, test func()) {
		t.Run(name, func(t *testing.T) {
			r.begin(t)
			test()
		})
	}
	run("EachKindInFormat3", func() {
		r.eachKindOfPlugin(`<root main_tree_to_execute="Main">`, `<SubTree ID="Drive" route="half" key="token"/>`)
	})
	run("EachKindInFormat4", func() {
		r.eachKindOfPlugin(`<root BTCPP_format="4" main_tree_to_execute="Main">`, `<SubTree ID="Drive" route="{half}" key="{token}"/>`)
	})
	run("SlowCondition", r.slowCondition)
	run("CancelWhileBlocked", r.cancelWhileBlocked)
	run("OneMotionAtATime", r.pluginWaitsItsTurn)
	run("GoalFromAThread", r.goalFromAThread)
	for fault, reason := range map[string]string{
		"throw": "its plugin's tick threw: .*out of cheese", "hang": "its plugin did not return within 6s", "crash": `its plugin crashed \(signal: segm`,
	} {
		run("Action/"+fault, func() { r.faultyAction(fault, reason) })
		run("Condition/"+fault, func() { r.faultyCondition(fault, reason) })
	}
}

func (r *robot) eachKindOfPlugin(root, subtree string) {
	from := r.pose
	tree := writeFile(r.t, "tree.xml", root+`<BehaviorTree ID="Main"><Sequence>
		<Wipe service_name="global_costmap/clear_entirely_global_costmap"/>
		<ComputePathToPose goal="{goal}" path="{path}" planner_id="GridBased"/>
		<HalvePath in="{path}" out="{half}" ends="{ends}" token="{token}"/>
		<ComputePathThroughPoses goals="{ends}" path="{other}" planner_id="GridBased"/>`+subtree+`
		<Twice><Twirl angle="0.3"/></Twice>
		<FirstToEnd><Wait wait_duration="60"/><Twirl angle="-0.6"/></FirstToEnd>
	</Sequence></BehaviorTree>
	<BehaviorTree ID="Drive"><ReactiveSequence>
		<Allowed/><HasToken token="{key}"/><FollowPath path="{route}" controller_id="Brisk"/>
	</ReactiveSequence></BehaviorTree></root>`)
	goal := r.navigate(r.ahead(2.4), tree)
	r.ends(goal, ros.GoalSucceeded)
	r.rests()
	assert.InDelta(r.t, 1.1, r.pose.Distance(from.Point), arrivalSlack)
	assert.Equal(r.t, []string{"follow_path", "spin", "spin", "spin"}, serversOf(r.calls("follow_path", "spin")))
	assert.Equal(r.t, ros.GoalSucceeded, r.latest("spin").status)
	assert.Equal(r.t, ros.GoalCanceled, r.latest("wait").status)
	assert.EqualValues(r.t, 4, goal.Feedback.NumberOfRecoveries, "Wait counts too")
}

// driveWhileAllowed returns once the robot drives.
func (r *robot) driveWhileAllowed(conditions string) *navigation {
	goal := r.navigate(r.ahead(4), treeOf(r.t, `<ReactiveSequence>`+conditions+planAndFollow+`</ReactiveSequence>`))
	r.untilDriving()
	return goal
}

// order is not latched, since the next host must not hear it.
func (r *robot) order(text string, obeyed func() bool) {
	publisher := endpoint(r.probe, "orders", func() (*ros.Publisher[msgs.String], error) {
		return ros.NewPublisher(r.Node, msgs.StringMsg, "orders", ros.DefaultQoS)
	})
	r.until("a subscriber of orders", publisher.Matched)
	publisher.Publish(&msgs.String{Data: text})
	r.until("the order to be obeyed", obeyed)
}

func (r *robot) slowCondition() {
	goal := r.driveWhileAllowed(`<Allowed blocks_ms="30"/><Allowed blocks_ms="30"/>`)
	r.pass(2 * time.Second)
	require.Len(r.t, r.calls("follow_path"), 1)
	require.Equal(r.t, ros.GoalExecuting, r.latest("follow_path").status)
	r.order("stop", goal.Done)
	r.ends(goal, ros.GoalAborted)
	r.stops()
}

func (r *robot) cancelWhileBlocked() {
	goal := r.driveWhileAllowed(`<Allowed/>`)
	r.order("hang", func() bool { return true })
	r.pass(time.Second)
	goal.Cancel()
	r.ends(goal, ros.GoalCanceled)
	assert.NotContains(r.t, r.stack.output(), "did not return within", "the cancel came first")
	r.stops()

	// The hang outlasts the manager's bond time-out.
	r.untilLogged(r.stack, "did not return within")
	assert.NotContains(r.t, r.stack.output(), "IS DOWN")
	r.hasOneWorkingHost()
}

func (r *robot) pluginWaitsItsTurn() {
	sideBySide := r.navigate(r.ahead(2), treeOf(r.t, `<Parallel>`+planAndFollow+`<Delay delay_msec="1000"><Twirl/></Delay></Parallel>`))
	r.untilDriving()
	drove := r.Now()
	r.until("the drive's end", func() bool {
		if r.latest("follow_path").status == ros.GoalExecuting && r.speed > 0.1 {
			drove = r.Now()
		}
		return sideBySide.Done()
	})
	r.ends(sideBySide, ros.GoalSucceeded)
	r.rests()
	assert.Greater(r.t, r.latest("spin").accepted, drove-msgs.Time(time.Second/2))

	r.forget()
	goal := r.navigate(r.ahead(4), treeOf(r.t, `<Sequence><Script code="stopped := false"/><ReactiveFallback>
		<Sequence><Fallback><ScriptCondition code="stopped"/><Inverter><Allowed _onFailure="stopped := true"/></Inverter></Fallback><Twirl angle="0.3"/></Sequence>`+
		planAndFollow+`</ReactiveFallback></Sequence>`))
	r.untilDriving()
	r.order("stop", goal.Done)
	r.ends(goal, ros.GoalSucceeded)
	r.rests()
	assert.Equal(r.t, ros.GoalCanceled, r.latest("follow_path").status)
	assert.Equal(r.t, ros.GoalSucceeded, r.latest("spin").status)
}

func (r *robot) goalFromAThread() {
	goal := r.navigate(r.pose, treeOf(r.t, `<TwirlOnThread/>`))
	r.untilLatest("spin", ros.GoalExecuting)
	goal.Cancel()
	r.ends(goal, ros.GoalCanceled)
	r.untilLatest("spin", ros.GoalCanceled)
}

func (r *robot) faultyAction(fault, reason string) {
	r.ends(r.navigate(r.pose, treeOf(r.t, `<Twirl name="look around" angle="30" fault="`+fault+`"/>`)), ros.GoalAborted)
	r.untilLogged(r.stack, "Goal aborted: look around failed: "+reason)
	r.rests()
	assert.Equal(r.t, ros.GoalCanceled, r.latest("spin").status)
	r.hasOneWorkingHost()
}

func (r *robot) faultyCondition(fault, reason string) {
	goal := r.driveWhileAllowed(`<Allowed/>`)
	r.order(fault, goal.Done)
	r.ends(goal, ros.GoalAborted)
	r.stops()
	r.untilLogged(r.stack, "Goal aborted: Allowed failed: "+reason)
	assert.Equal(r.t, ros.GoalCanceled, r.latest("follow_path").status)
	r.hasOneWorkingHost()
}

func (r *robot) hasOneWorkingHost() {
	r.ends(r.navigate(r.pose, treeOf(r.t, `<Twirl angle="0.1"/>`)), ros.GoalSucceeded)
	pid, err := strconv.Atoi(r.navigatorPID)
	require.NoError(r.t, err)
	r.until("the old host's end", func() bool { return len(hostsOf(pid)) == 1 })
}
