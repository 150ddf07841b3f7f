package scenario_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/scenario"
	"btnav/sim"
)

// inFolderWith makes the test's working folder one that holds these files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func tree(body string) string {
	return "<root BTCPP_format=\"4\">\n<BehaviorTree ID=\"Main\">\n" + body + "\n</BehaviorTree>\n</root>"
}

func TestUnusableFilesNameTheFileAndLine(t *testing.T) {
	inFolderWith(t, map[string]string{
		"bad.xml":    tree("<Spinn/>"),
		"map.yaml":   "image: none.pgm\nresolution: fine\norigin: [0, 0, 0]",
		"typed.yaml": "bt_navigator:\n  ros__parameters:\n    goal_reached_tol: near",
	})
	for text, wanted := range map[string]string{
		"":                                                  "s.yaml:1: the file is empty",
		"- goal":                                            "s.yaml:1: the file must be a mapping",
		"start: [2, 2]\n goal: [":                           "not valid YAML",
		"start: [2, 2]\ngaol: [3, 3]":                       `s.yaml:2: unknown key "gaol"; did you mean "goal"?`,
		"goal: [3, 3]\ngoal: [4, 4]":                        `s.yaml:2: the key "goal" was already given on line 1`,
		"goal: [3, 3]\n---\ngoal: [4, 4]":                   "s.yaml:2: a second YAML document",
		"goal: [3, 3]\ngoals: [[4, 4]]":                     "s.yaml:2: give either goal or goals",
		"goal: [3, 3, 0, 1]":                                "s.yaml:1: goal must be the numbers [x, y] or [x, y, yaw], not a list of 4",
		"goal: [3, ~, 1]":                                   "s.yaml:1: goal must be the numbers",
		"\nstart: [7, 5]":                                   "s.yaml:2: the start [7.00, 5.00, 0.00] is inside an obstacle",
		"start: [.nan, 5]":                                  "s.yaml:1: the start [NaN, 5.00, 0.00] is off the map",
		"timeout: 1,5":                                      `s.yaml:1: timeout must be a number, not "1,5"`,
		"timeout: 1e9":                                      "s.yaml:1: a time must be from 0 to 86400 seconds",
		"\ndistro: iron":                                    `s.yaml:2: unknown ROS distro "iron"`,
		"localizer: slam-toolbox":                           `did you mean "slam_toolbox"?`,
		"events: &e [*e]":                                   "nested more than",
		"events:\n- {at: -1, do: cancel}":                   "s.yaml:2: a time must be from 0",
		"events:\n- {at: 1}":                                `s.yaml:2: the key "do" is missing`,
		"events:\n- do: lose_localisation":                  `s.yaml:2: unknown event "lose_localisation"; did you mean "lose_localization"?`,
		"events:\n- do: kill\n  seconds: 1":                 `s.yaml:3: the event kill takes no key "seconds"`,
		"events:\n- {do: delay, server: spin}":              `s.yaml:2: the key "seconds" is missing`,
		"events:\n- {do: fail, server: spinn}":              `s.yaml:2: the simulator has no server "spinn"; did you mean "spin"?`,
		"events:\n- do: goal":                               "s.yaml:2: a goal needs either pose or poses",
		"events: [{do: battery, percentage: 9}]":            "s.yaml:1: percentage must be from 0 to 1",
		"events: [{do: publish, topic: a b, data: c}]":      "is not a ROS name",
		"expect:\n  result: success":                        `s.yaml:2: unknown outcome "success"`,
		"expect:\n  recoveries: [3, 1]":                     "s.yaml:2: recoveries must be a number, [least, most]",
		"expect:\n  recoveries: {least: 1}":                 "s.yaml:2: recoveries must be a number, [least, most]",
		"expect:\n  calls: [{server: back_up}]":             `s.yaml:2: the simulator has no server "back_up"; did you mean "backup"?`,
		"expect:\n  calls: [{gap: 1}]":                      `s.yaml:2: the key "after" is missing`,
		"\nmap: none.yaml":                                  "s.yaml:2: map: none.yaml: no such file",
		"map: map.yaml":                                     `map.yaml:2: resolution must be a number, not "fine"`,
		"lidar: {field_of_view: 270}":                       "s.yaml:1: field_of_view is in radians",
		"odometry_drift: 5":                                 "s.yaml:1: odometry_drift is a share",
		"expect: {track: [{at: 1}]}":                        "s.yaml:1: an item of track needs",
		"expect: {track: [{inside: {within: 1}}]}":          "s.yaml:1: a region is either",
		"events: [{do: carry, pose: [7, 5]}]":               "s.yaml:1: the robot cannot be put down there",
		"servers: [{type: std_srvs/Trigger}]":               "s.yaml:1: a server needs either",
		"servers: [{service: a, type: std_srvs/Trigga}]":    "s.yaml:1: ",
		"servers: [{service: a b, type: std_srvs/Trigger}]": "is not a ROS name",
		"servers: [{service: a, type: std_srvs/Trigger, answers: [{response: {successe: true}}]}]": `did you mean "success"`,
		"servers: [{service: a, type: std_srvs/Trigger, answers: [{outcome: aborted}]}]":           "cannot answer with the outcome aborted",
		"servers: [{service: a, type: std_srvs/Trigger}, {service: /a, type: std_srvs/Empty}]":     "two servers named a",
		"expect: {topics: [{topic: a, message: {date: x}}]}":                                       `s.yaml:1: std_msgs/msg/String has no field "date"`,
		"events: [{do: publish, topic: a, data: b, every: 0}]":                                     "s.yaml:1: every must be at least",
		"events: [{do: publish, topic: a, data: b, stamped: true}]":                                "header",
		"events: [{do: stop_publishing, topic: a}]":                                                "s.yaml:1: nothing is being published on a",
		"tree: bad.xml":                         "bad.xml:3:",
		"stand_ins: [{node: Sequence}]":         "s.yaml:1: Sequence is not a leaf",
		"stand_ins: [{node: A, returns: ok}]":   `s.yaml:1: unknown status "ok"`,
		"stand_ins: [{node: ''}]":               "s.yaml:1: ",
		"tree: none.xml":                        "none.xml: no such file",
		"params: typed.yaml":                    "typed.yaml:3:",
		"params:\n  local_survival_timeout: -1": "s.yaml:2:",
	} {
		s, err := scenario.Parse("s.yaml", []byte(text))
		if err == nil {
			_, err = scenario.Run(s, scenario.Options{})
		}
		assert.ErrorContains(t, err, wanted, text)
	}
}

func TestEachExpectationCanFailAndSaysWhatHappened(t *testing.T) {
	inFolderWith(t, map[string]string{"t.xml": tree(`<Fallback><Sequence>
		<Spin name="Turn" spin_dist="1"/><ComputePathToPose goal="{goal}" path="{path}"/><FollowPath path="{path}"/>
		</Sequence><Wait/></Fallback>`)})
	for expect, wanted := range map[string]string{
		"result: aborted":                                               "s.yaml:4: expected the last goal to end as aborted, but it was succeeded",
		"error_code: 208":                                               "to have error code 208, but it had 0",
		"error_contains: lost":                                          `to have "lost" in its error, but that was ""`,
		`error_lacks: ""`:                                               `to have no "" in its error`,
		"recoveries: {min: 2}":                                          "to need 2 or more recoveries, but it needed 1",
		"max_seconds: 1":                                                "to take at most 1 s, but it took",
		"min_seconds: 60":                                               "to take at least 60 s, but it took",
		"ended_at: [0, 1]":                                              "to end at 0 to 1 s, but it ended at",
		"goals: [{}, {}]":                                               "expected 2 goals, but 1 were sent",
		"goals: [{result: canceled}]":                                   "expected goal 1 to end as canceled",
		"final_pose: {near: [4, 2]}":                                    "within 0.3 m of [4.00, 2.00, 0.00], but it is at [2.9",
		"final_pose: {near: [3, 2, 1], yaw_within: 0.5}":                "within 0.5 rad of the heading 1",
		"log: [{contains: aborted}]":                                    `expected 1 or more log lines with ["aborted"], but there were 0`,
		"log: [{contains: goal succeeded, count: 0}]":                   "INFO  Goal succeeded",
		"calls: [{server: spin, count: 2}]":                             "expected 2 calls to spin, but there were 1: spin at 0.002 s, succeeded at",
		"calls: [{server: spin, at: {min: 1}}]":                         "there was only: spin at 0.002 s",
		"calls: [{server: spin, running_at: 3}]":                        "to spin running at 3 s, but there were 0",
		"calls: [{server: spin, ended_by: cancel}]":                     "ended by [cancel], but there were 0",
		"calls: [{server: spin, each: {outcome: aborted}}]":             "to be one with outcome [aborted], but there was spin at",
		"calls: [{server: spin, request: {target_yaw: 2}}]":             `"target_yaw":1,`,
		"calls: [{server: spin, request: {time_allowance: 9}}]":         `"time_allowance":{"nanosec":0,"sec":10}`,
		"calls: [{server: spin, request: {targetyaw: 2}, count: 0}]":    `did you mean "target_yaw"?`,
		"calls: [{spacing: {min: 0.5}}]":                                "to be 0.5 or more s apart, but there were two at",
		"calls: [{in_turn: [spin, follow_path]}]":                       "to go to follow_path, but it was compute_path_to_pose",
		"calls: [{server: follow_path, after: {server: spin}, gap: 1}]": "to come 1 s after the end of spin",
		"calls: [{server: spin, after: {server: wait}, gap: 1}]":        "expected a call to wait before spin",
		"order: [{server: follow_path}, {server: spin}]":                "expected a call to spin after follow_path at",
		"still: [0.5]":                                                  "to stand still at 0.5 s, but it moved from",
		"moving: [{min: 60}]":                                           "but it stood still",
		"track: [{inside: {near: [2, 2], within: 0.5}}]":                "to stay in the region within 0.5 m of [2.00, 2.00, 0.00], but it was at [2.5",
		"track: [{outside: {box: [2.5, 0, 9, 9]}}]":                     "to stay out of the box [2.5, 0, 9, 9], but it was at [2.5",
		"track: [{at: [0, 1], passes: {near: [3, 2]}}]":                 "at 0 to 1 s, but it never did",
		"track: [{travels: {max: 0.5}}]":                                "to travel at most 0.5 m, but it went",
		"track: [{at: 99, travels: 0}]":                                 "the track has no pose at 99 s",
		"initial_poses: [{near: [2, 2]}]":                               "expected 1 or more initial poses in the region within 0.3 m",
		"topics: [{topic: odomm, count: 0}]":                            "nobody publishes std_msgs/msg/String on odomm",
		"topics: [{topic: odom, type: nav_msgs/Odometry, message: {child_frame_id: a}}]":             `on odom with {"child_frame_id":"a"}, but there were 0 of`,
		"topics: [{topic: odom, type: nav_msgs/Odometry, each: {pose: {pose: {position: {x: 0}}}}}]": "expected each message on odom to have",
		"topics: [{topic: odom, type: nav_msgs/Odometry, last: {child_frame_id: a}}]":                "expected the last message on odom to have",
		"blackboard: [{key: pth}]":                             `has no key "pth"; did you mean "path"?`,
		"blackboard: [{key: path, at: 0.5}]":                   `the key "path" to have a value at 0.5 s, but it had none`,
		"blackboard: [{key: goal, set: false}]":                "to have no value at the end, but it was",
		"blackboard: [{key: goal, contains: odom}]":            `to contain ["odom"]`,
		"blackboard: [{key: goal, subtree: Other}]":            `has no subtree "Other"`,
		"blackboard: [{key: number_recoveries, equals: 2}]":    `to be "2" at the end, but it was "1"`,
		"blackboard: [{key: number_recoveries, in: {min: 2}}]": "to be 2 or more at the end",
		"checked_paths: true":                                  "had not been smoothed",
		"visited: Wait":                                        `the node "Wait" to be ticked, but it never was`,
		"not_visited: [Turn]":                                  `the node "Turn" never to be ticked, but it was`,
		"not_visited: [Tunr]":                                  `no tree that ran has a node "Tunr"; did you mean "Turn"?`,
	} {
		report := run(t, parse(t, "tree: t.xml\ngoal: [3, 2]\nexpect:\n  "+expect))
		if assert.Len(t, report.Failures, 1, expect) {
			assert.Contains(t, report.Failures[0], wanted)
		}
	}
}

func TestReportAsJSON(t *testing.T) {
	inFolderWith(t, map[string]string{"t.xml": tree(`<Wait wait_duration="10"/>`)})
	text, err := json.Marshal(run(t, parse(t, "{tree: t.xml, goal: [3, 2], timeout: 2}")))
	require.NoError(t, err)
	assert.JSONEq(t, `{"scenario": "s.yaml", "passed": false, "seconds": 2, "final_pose": [2, 2, 0],
		"track": [[0, 2, 2, 0], [0.5, 2, 2, 0], [1, 2, 2, 0], [1.5, 2, 2, 0], [2, 2, 2, 0]], "initial_poses": [],
		"failures": ["timed out after 2 s, with 1 goals active and 0 events to come"],
		"goals": [{"at": 0, "ended_at": null, "result": "running", "error_code": 0, "error": "", "recoveries": 1}],
		"calls": [{"at": 0.002, "server": "wait", "ended_at": null, "outcome": "running", "request": {"time": {"sec": 10, "nanosec": 0}}}]}`,
		string(text))
}

func TestRunEndsASecondAfterTheLastGoalAndEvent(t *testing.T) {
	report := pass(t, parse(t, "goal: [3, 2]"))
	assert.Equal(t, report.Goals[0].EndedAt+time.Second, report.Length)
	assert.Equal(t, 8*time.Second, pass(t, parse(t, "{goal: [3, 2], events: [{at: 7, do: cancel}]}")).Length)
}

func TestPathsAreRelativeAndTheRobotFollowsTheParameters(t *testing.T) {
	inFolderWith(t, map[string]string{
		"sub/spin.xml": tree("<Spin/>"),
		"sub/nav2.yaml": `bt_navigator:
  ros__parameters: {use_sim_time: true, global_frame: world, robot_base_frame: chassis, survival_sensor_topic: /front/scan}`,
		"sub/s.yaml": `
params: [nav2.yaml, {local_survival_delay: 0.5}]
goal: [4, 2]
events:
  - {at: 0.5, do: lose_localization}
  - {at: 4, do: restore_localization}
  - {at: 10, do: goal, pose: [4, 2], tree: spin.xml}
expect:
  goals: [{result: succeeded}, {result: succeeded}]
  order: [{server: drive_on_heading}, {server: follow_path}, {server: spin, at: {min: 10}}]`,
	})
	s, err := scenario.Load("sub/s.yaml")
	require.NoError(t, err)
	pass(t, s)
}

func TestBadTreeInAGoalLeavesTheNavigatorUp(t *testing.T) {
	inFolderWith(t, map[string]string{"bad.xml": tree("<Spinn/>")})
	pass(t, parse(t, `
events:
  - {at: 0, do: goal, pose: [3, 2], tree: bad.xml}
  - {at: 1, do: goal, pose: [3, 2]}
expect:
  goals: [{result: aborted, error_code: 9001, error_contains: "bad.xml:3"}, {result: succeeded}]`))
}

func TestStandInsTakeThePlaceOfLeaves(t *testing.T) {
	inFolderWith(t, map[string]string{"t.xml": tree(`<Sequence>
		<RetryUntilSuccessful num_attempts="5"><OpenDoor side="left"/></RetryUntilSuccessful>
		<FindShelf pose="{shelf}"/><Spin spin_dist="1"/>
		<ComputePathToPose goal="{shelf}" path="{path}"/><FollowPath path="{path}"/></Sequence>`)})
	pass(t, parse(t, `
tree: t.xml
goal: [3, 2]
stand_ins:
  - {node: OpenDoor, returns: [failure, FAILURE, success], seconds: 2}
  - {node: FindShelf, outputs: {pose: "0;map;4;3;0;0;0;0;1"}}
  - {node: Spin}
expect:
  result: succeeded
  final_pose: {near: [4, 3]}
  calls: [{server: compute_path_to_pose, at: [6, 6.05]}, {server: spin, count: 0}]`))
}

func TestRobotKeepsItsOdometryFrameWhenBehaviorsRunOnTheMap(t *testing.T) {
	pass(t, parse(t, "params: {local_frame: map}\ngoal: [4, 3]\nexpect: {result: succeeded, recoveries: 0, final_pose: {near: [4, 3]}}"))
}

func TestServersCanHaveParametersThatTheNavigatorLacks(t *testing.T) {
	inFolderWith(t, map[string]string{"t.xml": tree(`<Sequence><ComputePathToPose goal="{goal}" path="{path}"/><FollowPath path="{path}"/></Sequence>`)})
	pass(t, parse(t, `
tree: t.xml
goal: [5, 2]
server_params:
  controller_server: {ros__parameters: {goal_checker: {xy_goal_tolerance: 1.0}}}
expect: {result: succeeded, final_pose: {near: [4, 2], within: 0.05}}`))
}

func TestOnlyTheNavigatorsInitialPosesAreReported(t *testing.T) {
	w, err := scenario.NewWorld(parse(t, `
events: [{at: 1, do: initial_pose, pose: [9, 3]}]
expect: {initial_poses: [{count: 1}, {near: [4, 2], at: 0, off_by: [1.9, 2.1]}, {off_by: {max: 1}}]}`), scenario.Options{})
	require.NoError(t, err)
	publisher, err := ros.NewPublisher(w.Node, msgs.PoseWithCovarianceStampedMsg, "initialpose", ros.DefaultQoS)
	require.NoError(t, err)
	publisher.Publish(&msgs.PoseWithCovarianceStamped{Pose: msgs.PoseWithCovariance{Pose: msgs.Pose2D(4, 2, 0)}})
	w.Step(3 * time.Second)
	assert.InDelta(t, 9, w.Sim.BelievedPose().X, 1e-6)
	report := w.Report()
	require.Len(t, report.Failures, 1)
	assert.Contains(t, report.Failures[0], "to be at most 1 m from the truth, but one was [4.00, 2.00, 0.00] at 0 s")
}

func TestWorldCanBeDrivenByHand(t *testing.T) {
	w, err := scenario.NewWorld(scenario.New(), scenario.Options{Endless: true})
	require.NoError(t, err)
	require.NoError(t, w.Apply(scenario.GoTo(0, grid.WarehouseGoal)))
	w.Step(2 * time.Second)
	assert.NotEmpty(t, w.Sim.Path())
	require.NoError(t, w.Apply(scenario.Do(0, "cancel")))
	w.Step(time.Second)
	assert.True(t, w.Quiet())
	assert.Equal(t, sim.Canceled, w.Goals()[0].Result)
	assert.Empty(t, w.Report().Calls)
	assert.Error(t, w.Apply(scenario.Do(0, "explode")))
}

func FuzzParse(f *testing.F) {
	f.Add("goal: [3, 2]\nevents: [{at: 1, do: fail, server: spin}]\nexpect: {calls: [{request: {a: [1]}, count: {min: 1}}]}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := scenario.Parse(filepath.Join(t.TempDir(), "s.yaml"), []byte(text)); err != nil {
			assert.Contains(t, err.Error(), "s.yaml")
		}
	})
}
