package navigator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/robot"
	"btnav/ros/params"
)

// leastServerTimeout is the floor under Nav2's time-out parameters. Its samples allow 20 ms
// because its ticks block; ours do not, and slow is not dead.
const leastServerTimeout = 2 * time.Second

const stockGoalTolerance = 0.25

type parameters struct {
	globalFrame, baseFrame, localFrame, odomTopic *params.Param[string]
	odomWindow, goalTolerance, staleness          *params.Param[float64]
	resultTimeout, bondPeriod                     *params.Param[float64]
	requireInitialPose, autostart                 *params.Param[bool]
	alwaysReload, logIdle, crossPreemption        *params.Param[bool]
	loopDuration                                  *params.Param[int64]
	serverTimeouts                                []*params.Param[int64]
	toPoseTree, throughPosesTree                  *params.Param[string]
	missionTree                                   *params.Param[string]
	missionAutostart                              *params.Param[bool]
	nodeFiles                                     *params.Param[[]string]
	navigators, searchDirectories                 *params.Param[[]string]
	errorCodeKeys, errorCodePrefixes              *params.Param[[]string]

	// mirrored are the parameters that trees read from the blackboard.
	mirrored []mirroredParameter
}

type mirroredParameter struct {
	name  string
	value func() any
	// bind returns a function that copies the present value to a blackboard.
	bind func(*bt.Blackboard) (func(), error)
}

// mirror declares a parameter that is also a blackboard key.
func mirror[T bool | float64 | string](p *parameters, store *params.Store, name string, value T, help string, checks ...func(T) error) *params.Param[T] {
	param := params.Declare(store, name, value, help, checks...)
	p.mirrored = append(p.mirrored, mirroredParameter{
		name:  name,
		value: func() any { return param.Get() },
		bind: func(blackboard *bt.Blackboard) (func(), error) {
			slot, err := bt.Key[T](blackboard, name)
			return func() { slot.Set(param.Get()) }, err
		},
	})
	return param
}

func notEmpty(text string) error {
	if text == "" {
		return errors.New("must not be empty")
	}
	return nil
}

func declareParameters(store *params.Store, robot Robot) *parameters {
	p := &parameters{}
	p.declareForTrees(store, robot)

	p.odomTopic = params.Declare(store, "odom_topic", "odom", "Odometry, for the robot's speed", notEmpty)
	p.odomWindow = params.Declare(store, "filter_duration", 0.3, "Seconds over which the speed is averaged", params.AtLeast(0.0))
	p.loopDuration = params.Declare(store, "bt_loop_duration", int64(10), "Milliseconds between ticks when nothing happens", params.AtLeast(int64(1)))
	for _, timeout := range []struct {
		name  string
		value int64
	}{{"default_server_timeout", 20}, {"default_cancel_timeout", 50}, {"wait_for_service_timeout", 1000}} {
		p.serverTimeouts = append(p.serverTimeouts, params.Declare(store, timeout.name, timeout.value,
			"Milliseconds; the longest of the three time-outs, and at least 2 s, bounds a wait for a server"))
	}
	p.resultTimeout = params.Declare(store, "server_result_timeout", 60.0, "Seconds a server may work without any feedback", params.AtLeast(0.0))
	p.bondPeriod = params.Declare(store, "bond_heartbeat_period", 0.1, "Seconds between heartbeats; 0 turns the bond off")
	p.autostart = params.Declare(store, "autostart_node", false, "Configure and activate without a lifecycle manager")

	p.navigators = params.Declare(store, "navigators", []string{toPoseAction, throughPosesAction}, "The actions to serve")
	p.toPoseTree = params.Declare(store, "default_nav_to_pose_bt_xml", "", "Tree file or id for navigate_to_pose; empty: the built-in tree")
	p.throughPosesTree = params.Declare(store, "default_nav_through_poses_bt_xml", "", "The same for navigate_through_poses")
	p.searchDirectories = params.Declare(store, "bt_search_directories", []string{}, "Folders whose trees can be named by id")
	p.nodeFiles = params.Declare(store, nodeFilesParameter, []string{}, "Files that declare nodes of your own; read at configure")
	p.missionTree = params.Declare(store, missionTreeParameter, "", "Tree file or id that ~/start_mission runs, with no goal")
	p.missionAutostart = params.Declare(store, "mission_autostart", false, "Start that tree once the navigator is active and the robot localized")
	p.alwaysReload = params.Declare(store, "always_reload_bt_xml", false, "Read the tree for each goal even if its files look unchanged")
	p.logIdle = params.Declare(store, "bt_log_idle_transitions", true, "Whether behavior_tree_log includes changes to IDLE")
	p.crossPreemption = params.Declare(store, "allow_navigator_preemption", false, "Whether a goal of one action may end a goal of the other")
	p.errorCodeKeys = params.Declare(store, "error_code_names", []string{}, "More blackboard keys that hold error codes")
	p.errorCodePrefixes = params.Declare(store, "error_code_name_prefixes", []string{
		"assisted_teleop", "backup", "compute_path", "dock_robot", "drive_on_heading", "follow_object", "follow_path",
		"nav_thru_poses", "nav_to_pose", "spin", "undock_robot", "wait",
	}, "Each names a blackboard key <prefix>_error_code")
	return p
}

func (p *parameters) declareForTrees(store *params.Store, robot Robot) {
	tolerance := stockGoalTolerance
	if checked, ok := robot.GoalTolerance(); ok {
		tolerance = min(tolerance, checked)
	}
	notNegative := params.AtLeast(0.0)
	p.globalFrame = mirror(p, store, "global_frame", "map", "The frame of the map", notEmpty)
	p.baseFrame = mirror(p, store, "robot_base_frame", "base_link", "The robot's frame", notEmpty)
	p.localFrame = mirror(p, store, "local_frame", cmp.Or(robot.localFrame(), "odom"), "The frame of odometry", notEmpty)
	p.goalTolerance = mirror(p, store, "goal_reached_tol", tolerance, "Metres from the goal that count as there", notNegative)
	mirror(p, store, "goal_reached_yaw_tol", 0.0, "Radians from the goal's heading that count as there; 0 ignores the heading", notNegative)
	p.staleness = mirror(p, store, "transform_staleness", 1.0, "Seconds without a newer transform that mean lost; 0 turns the check off", notNegative)
	p.requireInitialPose = mirror(p, store, "require_initial_pose", true, "False lets a robot that was never localized start in survival mode")
	mirror(p, store, "local_survival_timeout", 120.0, "Seconds that the robot tries to regain localization", notNegative)
	mirror(p, store, "local_survival_delay", 5.0, "Seconds that it first stands still", notNegative)
	mirror(p, store, "survival_motion", true, "False forbids all motion while lost")
	mirror(p, store, "survival_sensor_topic", cmp.Or(robot.sensorTopic(), "scan"), "A laser scan or point cloud that must be alive for motion while lost", notEmpty)
	mirror(p, store, "default_planner_id", cmp.Or(robot.Planner.first("planner_plugins"), "GridBased"), "The planner until another is selected")
	mirror(p, store, "default_controller_id", cmp.Or(robot.Controller.first("controller_plugins"), "FollowPath"), "The controller until another is selected")
	mirror(p, store, "default_smoother_id", cmp.Or(robot.Smoother.first("smoother_plugins"), "simple_smoother"), "The smoother until another is selected")
	mirror(p, store, "default_goal_checker_id", robot.Controller.choice("goal_checker_plugins"), "The goal checker, if the controller has several")
	mirror(p, store, "default_progress_checker_id", robot.Controller.choice("progress_checker_plugins"), "The progress checker, if the controller has several")
}

func (p *parameters) settings() kit.Settings {
	timeout := leastServerTimeout
	for _, param := range p.serverTimeouts {
		timeout = max(timeout, milliseconds(param))
	}
	return kit.Settings{
		Settings: robot.Settings{
			GlobalFrame:        p.globalFrame.Get(),
			BaseFrame:          p.baseFrame.Get(),
			LocalFrame:         p.localFrame.Get(),
			OdomTopic:          p.odomTopic.Get(),
			OdomWindow:         kit.Seconds(p.odomWindow.Get()),
			Staleness:          kit.Seconds(p.staleness.Get()),
			FollowLocalizer:    !p.staleness.Given(),
			RequireInitialPose: p.requireInitialPose.Get(),
			LongestGap:         max(idlePeriod, milliseconds(p.loopDuration)) * 3 / 2,
		},
		GoalTolerance: p.goalTolerance.Get(),
		ServerTimeout: timeout,
		ResultTimeout: kit.Seconds(p.resultTimeout.Get()),
	}
}

func milliseconds(param *params.Param[int64]) time.Duration {
	return kit.Seconds(float64(param.Get()) / 1000)
}

// codeKeys are the blackboard keys that a result's error code is taken from.
func (p *parameters) codeKeys() []string {
	keys := slices.Clone(p.errorCodeKeys.Get())
	for _, prefix := range p.errorCodePrefixes.Get() {
		keys = append(keys, prefix+"_error_code")
	}
	return keys
}

// globalKeys are seen from every subtree without remapping.
func (p *parameters) globalKeys() []string {
	keys := []string{recoveriesKey, initialPoseKey}
	for _, param := range p.mirrored {
		keys = append(keys, param.name)
	}
	return keys
}

func (p *parameters) describe() string {
	values := make([]string, len(p.mirrored))
	for i, param := range p.mirrored {
		values[i] = fmt.Sprintf("%s=%#v", param.name, param.value())
	}
	return strings.Join(values, ", ")
}
