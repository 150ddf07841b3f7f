package cli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/internal/sharedtest"
)

// runOffline runs a command that needs no network, and returns its exit status and both outputs.
func runOffline(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	app := cli.New(nil)
	app.Stdout, app.Stderr = &out, &errs
	status = app.Run(t.Context(), append([]string{"--distro="}, args...))
	return status, out.String(), errs.String()
}

func inputFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func oneLineTree(t *testing.T, element string) string {
	return inputFile(t, "tree.xml", "<root BTCPP_format=\"4\"><BehaviorTree ID=\"Main\">\n"+element+"</BehaviorTree></root>")
}

var shippedTrees = []string{"../config/behavior_trees/navigate_to_pose.xml", "../config/behavior_trees/navigate_through_poses.xml"}

func TestCheckFindsNothingInTheShippedTrees(t *testing.T) {
	status, stdout, stderr := runOffline(t, append([]string{"check", "--params", "../config/navigator.yaml"}, shippedTrees...)...)
	assert.Equal(t, 0, status)
	assert.Empty(t, stdout)
	assert.Equal(t, "Checked 2 trees: 0 errors, 0 warnings\n", stderr)
}

func TestCheckWarnsOfTheDefaultTreeAsDrawn(t *testing.T) {
	status, stdout, _ := runOffline(t, "check", "testdata/check/as_drawn.xml")
	assert.Equal(t, 0, status)
	assert.Regexp(t, `^testdata/check/as_drawn.xml:22: warning: RecoveryNode "LocalSurvivalMode" never uses up its retries.*\n`+
		`testdata/check/as_drawn.xml:25: warning: TimeExpired never expires.*\n$`, stdout)
}

func TestCheckReportsWhatTheNavigatorWouldRefuse(t *testing.T) {
	for element, want := range map[string]string{
		`<Spinn/>`:                             `did you mean "Spin"`,
		`<Spin spin_dst="1"/>`:                 `"spin_dist"`,
		`<Spin spin_dist="far"/>`:              `"far" is no double`,
		`<RecoveryNode><Spin/></RecoveryNode>`: `2 children`,
		`<Spin server_name="no spaces"/>`:      `no spaces`,
		`<PlannerSelector topic_name="a//b"/>`: `a//b`,
		`<CallService type="std_srvs/srv/SetBool" service_name="s" request.dat="1"/>`: `"data"`,
		`<Spin name="a&#10;b" spin_dist="far"/>`:                                      `is no double`,
		`<DockRobot/>`:                                                                `humble has no`,
	} {
		tree := oneLineTree(t, element)
		status, stdout, _ := runOffline(t, "check", "--distro", "humble", tree, shippedTrees[0])
		assert.Equal(t, 1, status, element)
		assert.Regexp(t, "^"+tree+":2: error: .*(?i:"+want+").*\n$", stdout)
	}
}

func TestStrictCheckFailsOnAWarning(t *testing.T) {
	for tree, wanted := range map[string]int{oneLineTree(t, `<FollowPath path="{pth}"/>`): 1, oneLineTree(t, "<Spin/>"): 0} {
		status, _, _ := runOffline(t, "check", tree)
		assert.Zero(t, status)
		status, _, _ = runOffline(t, "check", "--strict", tree)
		assert.Equal(t, wanted, status)
	}
}

func TestCheckExitsWith2ForUnreadableInput(t *testing.T) {
	for want, args := range map[string][]string{
		"at least 1 arg":   {},
		"missing.xml":      {"missing.xml", oneLineTree(t, "<Spinn/>")},
		"missing.yaml":     {"--params", "missing.yaml", shippedTrees[0]},
		"bt_loop_duration": {"--params", inputFile(t, "p.yaml", "bt_navigator: {ros__parameters: {bt_loop_duration: 0}}"), shippedTrees[0]},
	} {
		status, _, stderr := runOffline(t, append([]string{"check"}, args...)...)
		assert.Equal(t, 2, status, want)
		assert.Contains(t, stderr, want)
	}
}

func TestCheckComparesTheTreeWithTheRobot(t *testing.T) {
	const drive = `<Sequence><ComputePathToPose goal="{goal}" path="{p}" planner_id="Grid"/><FollowPath path="{p}"/></Sequence>`
	selected := oneLineTree(t, `<Sequence><PlannerSelector default_planner="Smac" selected_planner="{id}"/><ComputePathToPose goal="{goal}" planner_id="{id}"/></Sequence>`)
	for _, c := range []struct{ distro, server, parameters, tree, want string }{
		{"", "planner_server", "planner_plugins: [Grid]", oneLineTree(t, drive), ""},
		{"", "planner_server", "planner_plugins: [Grids]", oneLineTree(t, drive), `ComputePathToPose names "Grid", but planner_plugins has only Grids`},
		{"", "planner_server", "planner_plugins: [Grid]", selected, `PlannerSelector names "Smac"`},
		{"", "planner_server", "planner_plugins: [Other, Grid]", shippedTrees[0], ""},
		{"", "controller_server", "controller_plugins: [Fast, Slow]", oneLineTree(t, drive), `has no controller_id`},
		{"", "behavior_server", "behavior_plugins: [spin, backup, wait]", shippedTrees[0], `needs the behavior "drive_on_heading"`},
		{"humble", "behavior_server", "global_frame: map", shippedTrees[0], `run in the global frame.*behavior_server's global_frame`},
		{"jazzy", "behavior_server", "global_frame: map", shippedTrees[0], ""},
		{"", "behavior_server", "local_frame: map", shippedTrees[0], `behavior_server's local_frame`},
		{"", "controller_server", "goal_checker.xy_goal_tolerance: 0.1", shippedTrees[0], ""},
		{"", "controller_server", "goal_checker.xy_goal_tolerance: 0.5", shippedTrees[0], ""},
		{"", "controller_server", "goal_checker.xy_goal_tolerance: 0.1",
			oneLineTree(t, `<ReactiveFallback><GoalReached goal_reached_tol="0.4"/>`+drive+`</ReactiveFallback>`), `stops the robot 0.4 m from the goal`},
		{"", "controller_server", `goal_checker.xy_goal_tolerance: "0.5"`, oneLineTree(t, `<Sequence>`+drive+`<GoalReached goal_reached_tol="0.25"/></Sequence>`), `within 0.25 m, but the controller stops at 0.5 m`},
		{"", "controller_server", "goal_checker: {xy_goal_tolerance: 0.25, yaw_goal_tolerance: 0.3}",
			oneLineTree(t, `<Sequence>`+drive+`<GoalReached goal_reached_yaw_tol="0.1"/></Sequence>`), `within 0.1 rad, but the controller stops at 0.3 rad`},
		{"", "bt_navigator", "goal_reached_toll: 1", shippedTrees[0], `p.yaml:1: warning: parameter goal_reached_toll .* did you mean`},
		{"", "bt_navigator", "goal_blackboard_id: target", oneLineTree(t, drive), `reads \{goal\}`},
	} {
		params := inputFile(t, "p.yaml", c.server+": {ros__parameters: {"+c.parameters+"}}")
		status, stdout, stderr := runOffline(t, "check", "--distro", c.distro, "--params", params, c.tree)
		assert.Equal(t, 0, status, stderr)
		if c.want == "" {
			assert.Empty(t, stdout, c.parameters)
		} else {
			assert.Regexp(t, "^.*"+c.want+".*\n$", stdout, c.parameters)
		}
	}
}

func TestCheckKnowsDeclaredAndGenericNodes(t *testing.T) {
	nodes := inputFile(t, "nodes.yaml", "nodes: [{id: Twirl, is: SendGoal, with: {type: nav2_msgs/action/Spin, server_name: spin}}]")
	params := inputFile(t, "p.yaml", "bt_navigator: {ros__parameters: {node_files: ["+nodes+"]}}")
	tree := oneLineTree(t, `<Parallel><Twirl/><SendGoal type="nav2_msgs/action/Spin" server_name="spin" result.error_msg="{why}"/>`+
		`<ScriptCondition code="why == ''"/></Parallel>`)
	status, stdout, stderr := runOffline(t, "check", "--params", params, tree)
	assert.Equal(t, 0, status, stderr)
	assert.Regexp(t, `^.*:2: warning: SendGoal and Twirl .* can run at once.*\n$`, stdout)

	_, stdout, _ = runOffline(t, "nodes", "--groot", "--params", params)
	assert.Contains(t, stdout, `<Action ID="Twirl">`)
}

func TestCheckKnowsThatAMissionHasNoGoal(t *testing.T) {
	tree := oneLineTree(t, `<GoalReached/>`)
	_, stdout, _ := runOffline(t, "check", "--params", inputFile(t, "p.yaml", "bt_navigator: {ros__parameters: {mission_tree: "+tree+"}}"), tree)
	assert.Contains(t, stdout, "GoalReached reads {goal} in goal, but nothing writes that key")
}

func TestCheckTakesTheRobotsNamespace(t *testing.T) {
	params := inputFile(t, "p.yaml", "robot1: {behavior_server: {ros__parameters: {behavior_plugins: [wait]}}}")
	_, stdout, _ := runOffline(t, "check", "--params", params, oneLineTree(t, "<Spin/>"), "--ros-args", "-r", "__ns:=/robot1")
	assert.Contains(t, stdout, `needs the behavior "spin"`)
}

func TestCheckPassesNav2sTrees(t *testing.T) {
	count := 0
	for _, distro := range []string{"humble", "jazzy", "kilted", "lyrical"} {
		folder := sharedtest.Path(t, "nav2/"+distro)
		trees, err := filepath.Glob(folder + "/trees/*.xml")
		require.NoError(t, err)
		trees = slices.DeleteFunc(trees, func(path string) bool { return filepath.Base(path) == "nav2_tree_nodes.xml" })
		count += len(trees)
		robot := []string{"check", "--distro", distro, "--params", folder + "/nav2_params.yaml"}
		for _, args := range [][]string{{"check"}, robot} {
			status, stdout, _ := runOffline(t, slices.Concat(args, trees)...)
			assert.Equal(t, 0, status, stdout)
		}
		_, stdout, _ := runOffline(t, slices.Concat(robot, shippedTrees)...)
		assert.Empty(t, stdout, "the shipped trees suit %s's robot", distro)
	}
	assert.Equal(t, 53, count)
}
