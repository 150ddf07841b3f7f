package navigator

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"btnav/ros/params"
)

// Robot is what the other servers' sections of a parameter file say about the robot.
type Robot struct {
	Planner, Smoother, Controller, Behavior, LocalCostmap Section
}

// Section is one node's parameters.
type Section map[string]params.Value

// ReadRobot finds the sections of Nav2's servers in a namespace.
func ReadRobot(sources *params.Sources, namespace string) Robot {
	section := func(name string) Section { return sources.For(path.Join("/", namespace, name)) }
	return Robot{
		Planner:      section("planner_server"),
		Smoother:     section("smoother_server"),
		Controller:   section("controller_server"),
		Behavior:     section("behavior_server"),
		LocalCostmap: section("local_costmap/local_costmap"),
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

// GoalTolerance is the XY tolerance of the controller's first goal checker.
func (r Robot) GoalTolerance() (float64, bool) {
	tolerance := r.Controller.Number(r.goalCheckers()[0] + ".xy_goal_tolerance")
	return tolerance, tolerance > 0
}

func (r Robot) localFrame() string {
	return cmp.Or(r.Behavior.Text("local_frame"), r.LocalCostmap.Text("global_frame"))
}

// sensorTopic is the topic of the local costmap's first observation source.
func (r Robot) sensorTopic() string {
	for _, layer := range r.LocalCostmap.List("plugins") {
		if sources := strings.Fields(r.LocalCostmap.Text(layer + ".observation_sources")); len(sources) > 0 {
			topic := cmp.Or(r.LocalCostmap.Text(layer+"."+sources[0]+".topic"), sources[0])
			// Nav2's launch files put the namespace here.
			return strings.TrimPrefix(topic, "<robot_namespace>/")
		}
	}
	return ""
}
