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

// leastServerTimeout is the floor under Nav2's time-out parameters. Its samples allow 20 ms because its
// ticks block; ours do not, and a slow server need not be a dead one.
const leastServerTimeout = 2 * time.Second

type parameters struct {
	scanTopic, lostTopic                          *params.Param[string]
	checkScans                                    *params.Param[bool]
	survivalRadius                                *params.Param[float64]
	robot                                         Robot
	yawTolerance                                  *params.Param[float64]
	goalChecker                                   *params.Param[string]
	globalFrame, baseFrame, localFrame, odomTopic *params.Param[string]
	odomWindow, goalTolerance, staleness          *params.Param[float64]
	feedbackRate, resultTimeout, bondPeriod       *params.Param[float64]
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
	name       string
	text, show func() string
	// bind returns a function that copies the present value to a blackboard.
	bind func(*bt.Blackboard) (func(), error)
}

// mirror declares a parameter that is also a blackboard key.
func mirror[T bool | int64 | float64 | string](p *parameters, store *params.Store, name string, value T, help string, checks ...func(T) error) *params.Param[T] {
	param := params.Declare(store, name, value, help, checks...)
	offer(p, name, param.Get)
	return param
}

// offer puts a value on every blackboard, at the start of each goal.
func offer[T bool | int64 | float64 | string](p *parameters, name string, value func() T) {
	p.mirrored = append(p.mirrored, mirroredParameter{
		name: name,
		text: func() string { return fmt.Sprint(value()) },
		show: func() string { return fmt.Sprintf("%s=%#v", name, value()) },
		bind: func(blackboard *bt.Blackboard) (func(), error) {
			slot, err := bt.Key[T](blackboard, name)
			return func() { slot.Set(value()) }, err
		},
	})
}

func notEmpty(text string) error {
	if text == "" {
		return errors.New("must not be empty")
	}
	return nil
}

func declareParameters(store *params.Store, robot Robot) *parameters {
	p := &parameters{robot: robot}
	p.declareForTrees(store, robot)

	p.odomTopic = params.Declare(store, "odom_topic", "odom", "Odometry, for the robot's speed", notEmpty)
	p.checkScans = params.Declare(store, "check_localization", true, "Whether the pose is checked by comparing laser scans with the map")
	p.scanTopic = params.Declare(store, "localization_scan_topic", robot.scanTopic(), "The laser scans for that; read at configure", notEmpty)
	p.lostTopic = params.Declare(store, "localization_lost_topic", "", "A std_msgs/Bool topic on which true means lost; read at configure")
	p.survivalRadius = params.Declare(store, "survival_radius", 1.5, "Metres from where it was lost that no part of the robot leaves", params.AtLeast(0.0))
	p.odomWindow = params.Declare(store, "filter_duration", 0.3, "Seconds over which the speed is averaged", params.AtLeast(0.0))
	p.loopDuration = params.Declare(store, "bt_loop_duration", int64(10), "Milliseconds between ticks; up to 50 while all nodes wait for servers or timers", params.AtLeast(int64(1)))
	p.feedbackRate = params.Declare(store, "feedback_rate", 10.0, "Feedback messages a second, at most one for each bt_loop_duration", params.AtLeast(0.01))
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
	notNegative := params.AtLeast(0.0)
	p.globalFrame = mirror(p, store, "global_frame", "map", "The frame of the map", notEmpty)
	p.baseFrame = mirror(p, store, "robot_base_frame", "base_link", "The robot's frame", notEmpty)
	p.localFrame = mirror(p, store, "local_frame", cmp.Or(robot.localFrame(), "odom"), "The frame of odometry", notEmpty)
	checker := robot.arrival("")
	p.goalTolerance = params.Declare(store, "goal_reached_tol", checker.XY, "Metres from the goal that count as there; unless set, the goal checker's", notNegative)
	p.yawTolerance = params.Declare(store, "goal_reached_yaw_tol", checker.Yaw, "The same for the heading, in radians; 0 ignores the heading", notNegative)
	offer(p, "goal_reached_tol", func() float64 { return p.arrival().XY })
	offer(p, "goal_reached_yaw_tol", func() float64 { return p.arrival().Yaw })
	offer(p, "goal_reached_tol_is_set", p.goalTolerance.Given)
	p.staleness = mirror(p, store, "transform_staleness", max(1, robot.transformTolerance()),
		"Seconds without a newer transform that mean lost; unless set, it also follows the localizer's gaps; 0 turns the check off", notNegative)
	mirror(p, store, "replan_rate", 5.0, "Plans a second for one pose", params.AtLeast(0.01))
	mirror(p, store, "replan_rate_through_poses", 10.0, "The same for several", params.AtLeast(0.01))
	mirror(p, store, "replan_load", 0.05, "The share of the time that planning may take before it slows toward Nav2's rate; 1 keeps the rate fixed", params.AtLeast(0.001))
	mirror(p, store, "require_valid_path", robot.drivesBlind(), "Whether a plan that is_path_valid rejects is a failure; true by itself if a controller checks for no collisions")
	mirror(p, store, "navigation_retries", int64(8), "Recoveries before a goal is aborted; real progress gives them back", params.AtLeast(int64(0)))
	mirror(p, store, "survival_speed", 0.12, "Metres a second forward while lost", params.AtLeast(0.01))
	p.requireInitialPose = mirror(p, store, "require_initial_pose", true, "False lets a robot that was never localized start in survival mode")
	mirror(p, store, "local_survival_timeout", 120.0, "Seconds that the robot tries to regain localization", notNegative)
	mirror(p, store, "local_survival_delay", 5.0, "Seconds that it first stands still", notNegative)
	mirror(p, store, "relocalize", true, "False never publishes an initial pose")
	mirror(p, store, "survival_motion", true, "False forbids all motion while lost")
	mirror(p, store, "survival_sensor_topic", cmp.Or(robot.sensorTopic(), "scan"), "A laser scan or point cloud that must be alive for motion while lost", notEmpty)
	mirror(p, store, "default_planner_id", cmp.Or(robot.Planner.first("planner_plugins"), "GridBased"), "The planner until another is selected")
	mirror(p, store, "default_controller_id", cmp.Or(robot.Controller.first("controller_plugins"), "FollowPath"), "The controller until another is selected")
	mirror(p, store, "default_smoother_id", cmp.Or(robot.Smoother.first("smoother_plugins"), "simple_smoother"), "The smoother until another is selected")
	p.goalChecker = mirror(p, store, "default_goal_checker_id", robot.Controller.choice("goal_checker_plugins"), "The goal checker, if the controller has several")
	mirror(p, store, "default_progress_checker_id", robot.Controller.choice("progress_checker_plugins"), "The progress checker, if the controller has several")
}

func (p *parameters) settings() kit.Settings {
	timeout := leastServerTimeout
	for _, param := range p.serverTimeouts {
		timeout = max(timeout, milliseconds(param))
	}
	// Nav2's GoalReached has a tolerance of its own, which trees that name none count on.
	goalTolerance := p.arrival().XY
	if !p.goalTolerance.Given() {
		goalTolerance = min(goalTolerance, stockTolerance)
	}
	footprint, radius := p.robot.shape()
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
			CheckScans:         p.checkScans.Get(),
			ScanTopic:          p.scanTopic.Get(),
			LostTopic:          p.lostTopic.Get(),
			FilterInfoTopics:   p.robot.filterInfoTopics(),
			Footprint:          footprint,
			Radius:             radius,
			SurvivalRadius:     p.survivalRadius.Get(),
			CostmapIsMap:       p.robot.costmapIsMap(),
			LongestGap:         max(idlePeriod, milliseconds(p.loopDuration)) * 3 / 2,
		},
		GoalTolerance: goalTolerance,
		Servers:       p.servers(),
		ServerTimeout: timeout,
		ResultTimeout: kit.Seconds(p.resultTimeout.Get()),
	}
}

func (p *parameters) servers() kit.Servers {
	return kit.Servers{Arrival: p.arrival(), Plugins: p.robot.plugins(), PlannerTolerances: p.robot.plannerTolerances()}
}

func (p *parameters) arrival() kit.Arrival {
	arrival := p.robot.arrival(p.goalChecker.Get())
	if arrival.XYSet = p.goalTolerance.Given(); arrival.XYSet {
		arrival.XY = p.goalTolerance.Get()
	}
	if arrival.YawSet = p.yawTolerance.Given(); arrival.YawSet {
		arrival.Yaw, arrival.EitherWay = p.yawTolerance.Get(), false
	}
	if arrival.XYSet || arrival.YawSet {
		arrival.WantsStop, arrival.Custom = false, false
	}
	return arrival
}

func (p *parameters) feedbackPeriod() time.Duration {
	return max(time.Millisecond, kit.Seconds(1/p.feedbackRate.Get()))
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
		values[i] = param.show()
	}
	return strings.Join(values, ", ")
}
