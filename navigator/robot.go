package navigator

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"btnav/btnodes/kit"
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros/params"
)

// Robot is what the other servers' sections of a parameter file say about the robot.
type Robot struct {
	Planner, Smoother, Controller, Behavior, LocalCostmap, GlobalCostmap, AMCL, SLAM Section
}

// Section is one node's parameters.
type Section map[string]params.Value

// ReadRobot finds the sections of Nav2's servers in a namespace.
func ReadRobot(sources *params.Sources, namespace string) Robot {
	section := func(name string) Section { return sources.For(path.Join("/", namespace, name)) }
	return Robot{
		Planner:       section("planner_server"),
		Smoother:      section("smoother_server"),
		Controller:    section("controller_server"),
		Behavior:      section("behavior_server"),
		LocalCostmap:  section("local_costmap/local_costmap"),
		AMCL:          section("amcl"),
		SLAM:          section("slam_toolbox"),
		GlobalCostmap: section("global_costmap/global_costmap"),
	}
}

// List is a list of strings, or nil.
func (s Section) List(name string) []string {
	list, _ := s[name].Strings()
	return list
}

// Text is a string, or "".
func (s Section) Text(name string) string {
	text, _ := s[name].Str()
	return text
}

// Number is a number, in quotes or not, or 0.
func (s Section) Number(name string) float64 {
	number, ok := s[name].Float()
	if !ok {
		number, _ = strconv.ParseFloat(s.Text(name), 64)
	}
	return number
}

// Flag is a bool, in quotes or not, or the given default.
func (s Section) Flag(name string, otherwise bool) bool {
	if flag, ok := s[name].Bool(); ok {
		return flag
	} else if flag, err := strconv.ParseBool(s.Text(name)); err == nil {
		return flag
	}
	return otherwise
}

func (s Section) has(name string) bool { return s[name].Type != msgs.ParameterNotSet }

func (s Section) first(list string) string {
	if names := s.List(list); len(names) > 0 {
		return names[0]
	}
	return ""
}

// choice is the first of several plugins. With only one, the server needs no id.
func (s Section) choice(list string) string {
	if len(s.List(list)) > 1 {
		return s.first(list)
	}
	return ""
}

func (r Robot) goalCheckers() []string {
	if listed := r.Controller.List("goal_checker_plugins"); len(listed) > 0 {
		return listed
	}
	return []string{cmp.Or(r.Controller.Text("goal_checker_plugin"), "goal_checker")}
}

func (r Robot) localFrame() string {
	return cmp.Or(r.Behavior.Text("local_frame"), r.LocalCostmap.Text("global_frame"))
}

// sensorTopic is the topic of the local costmap's first observation source.
func (r Robot) sensorTopic() string {
	for _, layer := range r.LocalCostmap.List("plugins") {
		if sources := strings.Fields(r.LocalCostmap.Text(layer + ".observation_sources")); len(sources) > 0 {
			return ownTopic(cmp.Or(r.LocalCostmap.Text(layer+"."+sources[0]+".topic"), sources[0]))
		}
	}
	return ""
}

// stockTolerance is Nav2's for a goal, in metres and in radians.
const stockTolerance = 0.25

// arrival is the tolerances of a goal checker, or of the first for "".
func (r Robot) arrival(id string) kit.Arrival {
	c := r.Controller
	id = cmp.Or(id, r.goalCheckers()[0])
	class := c.Text(id + ".plugin")
	if class == "" && !c.has(id+".xy_goal_tolerance") {
		return kit.Arrival{XY: stockTolerance}
	}
	arrival := kit.Arrival{
		XY: cmp.Or(c.Number(id+".xy_goal_tolerance"), stockTolerance), Yaw: cmp.Or(c.Number(id+".yaw_goal_tolerance"), stockTolerance),
		EitherWay: c.Flag(id+".symmetric_yaw_tolerance", false),
	}
	switch class {
	case "", "nav2_controller::SimpleGoalChecker":
	case "nav2_controller::StoppedGoalChecker":
		arrival.WantsStop = true
	case "nav2_controller::PositionGoalChecker":
		arrival.Yaw = 0
	default:
		arrival.Custom = true
	}
	return arrival
}

// plugins has the ids of each kind that the servers list.
func (r Robot) plugins() map[string][]string {
	return map[string][]string{
		"planner":          r.Planner.List("planner_plugins"),
		"smoother":         r.Smoother.List("smoother_plugins"),
		"controller":       r.Controller.List("controller_plugins"),
		"goal_checker":     r.Controller.List("goal_checker_plugins"),
		"progress_checker": r.Controller.List("progress_checker_plugins"),
		"path_handler":     r.Controller.List("path_handler_plugins"),
	}
}

func (r Robot) plannerTolerances() map[string]float64 {
	tolerances := map[string]float64{}
	for name := range r.Planner {
		if id, ok := strings.CutSuffix(name, ".tolerance"); ok {
			tolerances[id] = r.Planner.Number(name)
		}
	}
	return tolerances
}

// transformTolerance is how old a transform the servers will still drive on.
func (r Robot) transformTolerance() (seconds float64) {
	for _, section := range []Section{r.Controller, r.Behavior, r.LocalCostmap, r.GlobalCostmap} {
		for name := range section {
			if name == "transform_tolerance" || strings.HasSuffix(name, ".transform_tolerance") {
				seconds = max(seconds, section.Number(name))
			}
		}
	}
	return seconds
}

// drivesBlind reports whether a controller has its own check for collisions turned off.
func (r Robot) drivesBlind() bool {
	for name := range r.Controller {
		if strings.HasSuffix(name, ".use_collision_detection") && !r.Controller.Flag(name, true) {
			return true
		}
	}
	return false
}

// costmapIsMap holds unless the global costmap rolls with the robot, or has no layer that sizes it.
func (r Robot) costmapIsMap() bool {
	c := r.GlobalCostmap
	layers := c.List("plugins")
	return !c.Flag("rolling_window", false) && (layers == nil || slices.ContainsFunc(layers, func(layer string) bool {
		return strings.HasSuffix(c.Text(layer+".plugin"), "StaticLayer") && strings.TrimPrefix(cmp.Or(c.Text(layer+".map_topic"), "map"), "/") == "map"
	}))
}

// ownTopic drops the mark that Nav2's launch files replace with the namespace.
func ownTopic(topic string) string { return strings.TrimPrefix(topic, "<robot_namespace>/") }

func (r Robot) scanTopic() string {
	return ownTopic(cmp.Or(r.AMCL.Text("scan_topic"), r.SLAM.Text("scan_topic"), "scan"))
}

// filterInfoTopics are those that the costmaps' filters name, and those of Nav2's samples.
func (r Robot) filterInfoTopics() []string {
	topics := []string{"costmap_filter_info", "keepout_costmap_filter_info"}
	for _, costmap := range []Section{r.GlobalCostmap, r.LocalCostmap} {
		for name := range costmap {
			if strings.HasSuffix(name, ".filter_info_topic") && costmap.Text(name) != "" {
				topics = append(topics, ownTopic(costmap.Text(name)))
			}
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// unknownRadius is taken for a robot whose file gives no shape.
const unknownRadius = 0.3

// shape is the robot's footprint, or else its radius.
func (r Robot) shape() (footprint []grid.Point, radius float64) {
	for _, costmap := range []Section{r.LocalCostmap, r.GlobalCostmap} {
		if footprint = grid.ParseFootprint(costmap.Text("footprint")); footprint != nil {
			return footprint, 0
		} else if radius = costmap.Number("robot_radius"); radius > 0 {
			return nil, radius
		}
	}
	return nil, unknownRadius
}
