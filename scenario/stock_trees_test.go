package scenario_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/scenario"
)

// job is what a test asks of one of Nav2's trees, as the end of a scenario file.
func job(tree string) string {
	switch {
	case strings.HasPrefix(tree, "odometry_calibration"):
		return `goal: [5, 2]
expect: {result: succeeded, final_pose: {near: [2, 2], within: 0.2}, calls: [{server: drive_on_heading, count: 12}, {server: spin, count: 12}]}`
	case strings.HasPrefix(tree, "follow_point"):
		return `goal: [5, 2]
events:
  - {at: 3, do: publish, topic: goal_update, type: geometry_msgs/PoseStamped,
     data: "{header: {frame_id: map, stamp: {sec: 2000000000}}, pose: {position: {x: 9, y: 2}}}"}
  - {at: 20, do: cancel}
expect: {result: canceled, final_pose: {near: [8, 2], within: 0.3}}`
	case strings.Contains(tree, "through_poses"):
		return `goals: [[5, 2], [5.5, 7], [9, 6.8]]
expect: {result: succeeded, recoveries: 0, final_pose: {near: [9, 6.8], within: 0.25}}`
	}
	return `goal: [9, 6.8, 1]
expect: {result: succeeded, recoveries: 0, final_pose: {near: [9, 6.8], within: 0.25}}`
}

// stock reads a scenario for one of Nav2's trees, under its distro and with its parameter file.
func stock(t *testing.T, distro msgs.Distro, tree, rest string) *scenario.Scenario {
	dir := sharedtest.Path(t, "nav2/"+distro.String())
	return parse(t, fmt.Sprintf("distro: %s\ntree: %q\nparams: %q\ntimeout: 300\n%s",
		distro, filepath.Join(dir, "trees", tree), filepath.Join(dir, "nav2_params.yaml"), rest))
}

func eachStockTree(t *testing.T, last msgs.Distro, test func(t *testing.T, distro msgs.Distro, tree string)) (count int) {
	for distro := msgs.Humble; distro <= last; distro++ {
		entries, err := os.ReadDir(sharedtest.Path(t, "nav2/"+distro.String()+"/trees"))
		require.NoError(t, err)
		for _, entry := range entries {
			if entry.Name() != "nav2_tree_nodes.xml" {
				count++
				t.Run(distro.String()+"/"+entry.Name(), func(t *testing.T) {
					t.Parallel()
					test(t, distro, entry.Name())
				})
			}
		}
	}
	return count
}

func TestNav2TreesDoTheirJobs(t *testing.T) {
	assert.Equal(t, 53, eachStockTree(t, msgs.Lyrical, func(t *testing.T, distro msgs.Distro, tree string) {
		pass(t, stock(t, distro, tree, job(tree)))
	}))
}

// The replacement comes just before the first goal is reached, between two replans of most trees.
func TestNav2TreesFollowAReplacementGoal(t *testing.T) {
	eachStockTree(t, lastDistro, func(t *testing.T, distro msgs.Distro, tree string) {
		first, second := "goal: [5, 2]", "pose: [2, 3.5]"
		switch {
		case strings.Contains(tree, "through_poses"):
			first, second = "goals: [[3.5, 2], [5, 2]]", "poses: [[4, 3.5], [2, 3.5]]"
		case !strings.HasPrefix(tree, "nav"):
			t.Skip("it does not end at its goal")
		}
		pass(t, stock(t, distro, tree, fmt.Sprintf(`%s
events: [{at: 5.5, do: goal, %s}]
expect: {goals: [{result: aborted}, {result: succeeded}], final_pose: {near: [2, 3.5], within: 0.25}}`, first, second)))
	})
}

// The tree plans again along its old route before it has a new one, and gets to the end of that plan.
func TestPlanAlongAnOldRouteIsNoPlanForTheNewGoal(t *testing.T) {
	pass(t, parse(t, fmt.Sprintf("tree: %q\n%s", treeOf(t, `<Sequence>
		<ComputeRoute goal="{goal}" path="{route_path}"/><GetPoseFromPath path="{route_path}" index="-1" pose="{end}"/>
		<PipelineSequence><RateController hz="2"><ComputePathToPose goal="{end}" path="{path}"/></RateController>
		<FollowPath path="{path}"/></PipelineSequence></Sequence>`), `goal: [6, 2]
events: [{at: 1, do: goal, pose: [5, 6]}]
expect: {result: succeeded, final_pose: {near: [5, 6], within: 1.1}}`)))
}

const stockDefault = "navigate_to_pose_w_replanning_and_recovery.xml"

func TestNav2DefaultTreeInTrouble(t *testing.T) {
	for name, text := range map[string]string{
		"a new goal cuts a recovery short": `goal: [5, 2]
events: [{do: fail, server: compute_path_to_pose}, {at: 4, do: heal, server: compute_path_to_pose}, {at: 4, do: goal, pose: [2, 4]}]
expect: {result: succeeded, calls: [{server: wait, count: 1, each: {outcome: canceled, ended_at: [4, 4.1]}}]}`,
		"an obstacle is driven round": `goal: [6, 2]
events: [{at: 2, do: obstacle, box: [4.2, 1.5, 4.6, 2.5]}]
expect: {result: succeeded, final_pose: {near: [6, 2], within: 0.25}}`,
		"a failed goal names its cause": `goal: [5, 2]
events: [{do: fail, server: follow_path}]
expect: {result: aborted, error_contains: [FollowPath, follow_path], order: [{server: spin}, {server: wait}, {server: backup}]}`,
	} {
		for distro := msgs.Humble; distro <= lastDistro; distro++ {
			t.Run(name+"/"+distro.String(), func(t *testing.T) { pass(t, stock(t, distro, stockDefault, text)) })
		}
	}
}

func TestLaterTreeRecoversOnHumbleWhichHasNoErrorCodes(t *testing.T) {
	s := stock(t, msgs.Jazzy, stockDefault, `goal: [4, 2]
events: [{do: fail, server: follow_path}, {at: 1, do: heal, server: follow_path}]
expect: {result: succeeded, calls: [{server: spin, count: 1}]}`)
	s.Distro = msgs.Humble
	pass(t, s)
}

func TestGoalPatienceWaitsForAnObstacleToGo(t *testing.T) {
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		pass(t, stock(t, distro, "navigate_to_pose_w_replanning_goal_patience_and_recovery.xml", `goal: [4.8, 2]
events: [{at: 1.9, do: obstacle, box: [3.9, 0, 4.1, 5]}, {at: 5, do: clear_obstacles}]
expect:
  result: succeeded
  final_pose: {near: [4.8, 2], within: 0.25}
  still: [[2.3, 5]]
  calls: [{server: wait, count: 1, each: {outcome: [canceled, succeeded]}}]`))
	}
}

func TestBoundsCheckEndsAGoalThatStrays(t *testing.T) {
	pass(t, parse(t, fmt.Sprintf("distro: lyrical\ngoal: [5, 2]\ntree: %q\n%s", treeOf(t, `<ReactiveSequence>
		<IsWithinPathTrackingBounds max_error_right="0.2" tracking_feedback="{tracking_feedback}"/>
		<Sequence>
			<ComputePathToPose start="0;map;2;2.4;0;0;0;0;1" goal="0;map;5;2.4;0;0;0;0;1" path="{path}"/>
			<FollowPath path="{path}" tracking_feedback="{tracking_feedback}"/>
		</Sequence></ReactiveSequence>`), `expect: {result: aborted, error_contains: [m right of the path], calls: [{server: follow_path, outcome: canceled}]}`)))
}

func treeOf(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(path, []byte(`<root BTCPP_format="4"><BehaviorTree ID="Main">`+body+`</BehaviorTree></root>`), 0o600))
	return path
}

func TestNodesAgainstTheOtherStandIns(t *testing.T) {
	for name, c := range map[string]struct{ tree, rest string }{
		"dock, charge and undock": {`<Sequence>
			<DockRobot use_dock_id="false" dock_pose="{goal}"/>
			<Sleep msec="200"/><IsBatteryCharging/>
			<RetryUntilSuccessful num_attempts="20"><Delay delay_msec="1000"><Inverter><IsBatteryLow min_battery="0.2"/></Inverter></Delay></RetryUntilSuccessful>
			<UndockRobot/><Inverter><IsBatteryCharging/></Inverter></Sequence>`, `goal: [4, 2]
events: [{do: battery, percentage: 0.1}]
expect: {result: succeeded, min_seconds: 17, final_pose: {near: [3.5, 2], within: 0.1}}`},
		"a dock that cannot be reached": {`<DockRobot use_dock_id="false" dock_pose="{goal}"/>`, `goal: [7, 5]
expect: {result: aborted, error_code: 903}`},
		"follow an object": {`<FollowObject max_duration="10"/>`, `goal: [2, 2]
events: [{at: 1, do: publish, topic: dynamic_pose, type: geometry_msgs/PoseStamped, data: "{header: {frame_id: map}, pose: {position: {x: 5, y: 2}}}"}]
expect: {result: succeeded, final_pose: {near: [4, 2], within: 0.1}}`},
		"teleoperate with the monitor off": {`<Sequence><ToggleCollisionMonitor enable="false"/><AssistedTeleop time_allowance="2"/>
			<ReinitializeGlobalLocalization/></Sequence>`, `goal: [2, 2]
expect: {result: succeeded, min_seconds: 2, calls: [{server: collision_monitor/toggle, request: {enable: false}}]}`},
		"skip a blocked pose while replanning": {`<PipelineSequence><RateController hz="2"><ReactiveSequence>
			<RemovePassedGoals input_goals="{goals}" output_goals="{goals}"/><RemoveInCollisionGoals input_goals="{goals}" output_goals="{goals}"/>
			<ComputePathThroughPoses goals="{goals}" path="{path}"/></ReactiveSequence></RateController>
			<FollowPath path="{path}"/></PipelineSequence>`, `goals: [[4, 2], [7, 5], [6, 3]]
expect: {result: succeeded, final_pose: {near: [6, 3], within: 0.1}, calls: [{server: compute_path_through_poses, each: {outcome: succeeded}}]}`},
		"track a route": {`<ReactiveSequence><Parallel success_count="1" failure_count="1">
			<ComputeAndTrackRoute goal="{goal}" use_poses="true" path="{path}"/>
			<Delay delay_msec="100"><FollowPath path="{path}"/></Delay></Parallel></ReactiveSequence>`, `goal: [10, 2]
expect: {result: succeeded, final_pose: {near: [8.5, 2], within: 0.15}, calls: [{server: follow_path, count: 1}]}`},
	} {
		t.Run(name, func(t *testing.T) {
			pass(t, parse(t, fmt.Sprintf("distro: lyrical\ntree: %q\n%s", treeOf(t, c.tree), c.rest)))
		})
	}
}
