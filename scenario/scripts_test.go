package scenario_test

import (
	"fmt"
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/scenario"
)

// withTree reads a scenario whose one goal runs a tree of this body.
func withTree(t *testing.T, body, rest string) *scenario.Scenario {
	return parse(t, fmt.Sprintf("tree: %q\ngoal: [5, 2]\n%s", treeOf(t, body), rest))
}

func TestScriptedServiceAnswersInTurn(t *testing.T) {
	pass(t, withTree(t, `<Sequence><RetryUntilSuccessful num_attempts="3">
		<CallService type="std_srvs/srv/SetBool" service_name="lamp" request.data="true" response.message="{said}"/>
		</RetryUntilSuccessful><Publish type="std_msgs/msg/String" topic="news" message.data="{said}"/></Sequence>`, `
servers:
  - service: lamp
    type: std_srvs/srv/SetBool
    answers: [{response: {success: false, message: cold}}, {outcome: running}, {seconds: 1, response: {message: lit}}]
expect:
  result: succeeded
  order: [{server: lamp, outcome: aborted}, {server: lamp, outcome: running}, {server: lamp, outcome: succeeded}]
  calls: [{server: lamp, count: 3, each: {request: {data: true}}}]
  blackboard: [{key: said, at: 1, equals: cold}, {key: said, equals: lit}]
  topics: [{topic: news, count: 1, at: {min: 3}, message: {data: lit}}]`))
}

func TestScriptedActionTakesTheSimulatorsPlace(t *testing.T) {
	pass(t, withTree(t, `<RetryUntilSuccessful num_attempts="3">
		<SendGoal type="nav2_msgs/action/Spin" server_name="spin" goal.target_yaw="2" feedback.angular_distance_traveled="{turned}"/>
		</RetryUntilSuccessful>`, `
servers:
  - action: spin
    type: nav2_msgs/action/Spin
    answers:
      - {outcome: rejected}
      - {outcome: aborted, result: {error_code: 703}}
      - {seconds: 2, feedback: {angular_distance_traveled: 0.5}}
expect:
  result: succeeded
  still: [{min: 0}]
  min_seconds: 2
  order: [{server: spin, outcome: rejected}, {server: spin, error_code: 703}, {server: spin, outcome: succeeded, request: {target_yaw: 2}}]
  blackboard: [{key: turned, at: 1.5, in: [0.4, 0.6]}]`))
}

func TestScriptedActionIsCancelledAndHasItsPathShortened(t *testing.T) {
	pass(t, withTree(t, `<Sequence><ComputePathToPose goal="{goal}" path="{path}"/><FollowPath path="{path}"/></Sequence>`, `
servers: [{action: follow_path, type: nav2_msgs/FollowPath, moves: true, answers: [{outcome: running}]}]
events: [{at: 2, do: cancel}]
expect: {result: canceled, calls: [{server: follow_path, outcome: canceled, request: {path: {end: [5, 2]}}}]}`))
}

func TestPeriodicPublisherKeepsATopicFreshUntilItStops(t *testing.T) {
	pass(t, withTree(t, `<ReactiveSequence>
		<CheckTopic type="sensor_msgs/msg/BatteryState" topic="cart" field="percentage" above="0.2" max_age="1"/>
		<Sleep msec="60000"/></ReactiveSequence>`, `
events:
  - {do: publish, topic: cart, type: sensor_msgs/BatteryState, data: {percentage: 0.9}, every: 0.5, stamped: true}
  - {at: 2.2, do: publish, topic: cart, type: sensor_msgs/BatteryState, data: {percentage: 0.5}, every: 0.5}
  - {at: 5, do: stop_publishing, topic: cart}
expect:
  result: aborted
  ended_at: [5.7, 5.8]
  topics:
    - {topic: cart, type: sensor_msgs/BatteryState, message: {percentage: 0.9}, count: 5}
    - {topic: cart, type: sensor_msgs/BatteryState, message: {header: {stamp: 0}}, count: 6, last: {percentage: 0.5}}`))
}

func TestStandInsForDecoratorsConditionsAndDeclaredNodes(t *testing.T) {
	inFolderWith(t, map[string]string{"nodes.yaml": `nodes: [{id: LookAround, is: SendGoal, with: {type: nav2_msgs/action/Spin, server_name: spin}}]`})
	pass(t, withTree(t, `<Sequence><LookAround/><IsBatteryLow/>
		<RetryUntilSuccessful num_attempts="2"><WhileDoorOpen side="{side}"><Wait wait_duration="1"/></WhileDoorOpen></RetryUntilSuccessful>
		<Timeout msec="1"><BackUp backup_speed="0.1"/></Timeout></Sequence>`, `
params: {node_files: [nodes.yaml]}
stand_ins:
  - {node: LookAround}
  - {node: IsBatteryLow, seconds: 1}
  - {node: WhileDoorOpen, returns: [failure, child], outputs: {side: left}}
  - {node: Timeout}
expect:
  result: succeeded
  blackboard: [{key: side, equals: left}]
  calls: [{server: spin, count: 0}, {server: wait, at: [1, 1.1], count: 1}, {server: backup, outcome: succeeded}]`))
}

func TestRestartedNavigatorStopsTheRobotAndTakesGoals(t *testing.T) {
	for how, stillFrom := range map[string]float64{"clean: false": 6, "clean: true": 2.2} {
		report := pass(t, parse(t, fmt.Sprintf(`
goal: [9, 3]
events: [{at: 2, do: restart_navigator, seconds: 3, %s}, {at: 8, do: goal, pose: [5, 3]}]
expect: {goals: [{result: aborted, ended_at: [2, 2.2]}, {result: succeeded}], still: [[%v, 8]], final_pose: {near: [5, 3]}}`, how, stillFrom)))
		assert.Equal(t, stillFrom > 5, report.PoseAt(4*time.Second) != report.PoseAt(3*time.Second), "a crash leaves the robot driving")
	}
}

func TestWithoutExpectOnlyAReplacedGoalMayBeAborted(t *testing.T) {
	pass(t, parse(t, "{goal: [9, 3], events: [{at: 1, do: goal, pose: [3, 2]}]}"))
	pass(t, withTree(t, "<AlwaysFailure/>", "expect: {}"))
	report := run(t, withTree(t, "<AlwaysFailure/>", ""))
	require.Len(t, report.Failures, 1)
	assert.Contains(t, report.Failures[0], "goal 1 was aborted")
}

func TestReportDoesNotGrowWithThePosesThatAreSent(t *testing.T) {
	keptPerCall := func(poses int) int64 {
		text := fmt.Sprintf("tree: %q\ntimeout: 5\ngoals: [", treeOf(t,
			`<KeepRunningUntilFailure><ComputePathThroughPoses goals="{goals}" path="{path}"/></KeepRunningUntilFailure>`))
		for i := range poses {
			text += fmt.Sprintf("[%v, 2], ", 2+float64(i)/1000)
		}
		heap := func() int64 {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			return int64(memory.HeapAlloc)
		}
		report := run(t, parse(t, text+"]"))
		require.NoError(t, report.WriteJSON(io.Discard))
		calls, with := len(report.Calls), heap()
		report.Calls = nil
		return (with - heap()) / int64(calls)
	}
	assert.Less(t, keptPerCall(100), keptPerCall(1)+2000, "a pose takes 2,000 bytes if it is kept for each call")
}
