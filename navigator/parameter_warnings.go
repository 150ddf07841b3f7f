package navigator

import (
	"fmt"
	"maps"
	"slices"

	"btnav/internal/suggest"
	"btnav/ros"
	"btnav/ros/params"
)

// stockParameters are the names of stock Nav2's that are read when needed, or have nothing to
// control here.
var stockParameters = func() []string {
	names := []string{
		"use_sim_time", "transform_tolerance", "plugin_lib_names", "action_server_result_timeout", "navigator_preemption_timeout",
		"service_introspection_mode", "introspection_mode", "allow_parameter_qos_overrides", "goal_updater_topic", "goals_updater_topic",
	}
	for _, key := range []string{goalKey, goalsKey, pathKey, statusesKey, trackingKey} {
		names = append(names, key+keyParameterSuffix, toPoseAction+"."+key+keyParameterSuffix, throughPosesAction+"."+key+keyParameterSuffix)
	}
	for _, name := range []string{"plugin", "search_window", "enable_groot_monitoring", "groot_server_port"} {
		names = append(names, toPoseAction+"."+name, throughPosesAction+"."+name)
	}
	return names
}()

// outdatedParameters are from older Nav2 releases, with what took their place.
var outdatedParameters = map[string]string{
	"bt_xml_filename":          "default_nav_to_pose_bt_xml",
	"default_bt_xml_filename":  "default_nav_to_pose_bt_xml",
	"enable_groot_monitoring":  toPoseAction + ".enable_groot_monitoring",
	"groot_zmq_server_port":    toPoseAction + ".groot_server_port",
	"groot_zmq_publisher_port": toPoseAction + ".groot_server_port",
}

// parameterWarnings names outdated and misspelt parameters. A name like none of ours passes
// in silence: it may be for a user's own node.
func parameterWarnings(store *params.Store) []string {
	known := slices.Concat(store.Names(), stockParameters)
	var warnings []string
	for _, name := range store.Undeclared() {
		value, _ := store.Lookup(name)
		if current, ok := outdatedParameters[name]; ok {
			warnings = append(warnings, fmt.Sprintf("%s: parameter %s is outdated and has no effect; use %s", value.Where(), name, current))
		} else if nearest, ok := suggest.Nearest(name, known); ok && nearest != name {
			warnings = append(warnings, fmt.Sprintf("%s: parameter %s is not one of the navigator's; did you mean %s?", value.Where(), name, nearest))
		}
	}
	return warnings
}

// unmatchedSection warns of a section bt_navigator that a namespaced node, as in ROS, does not read.
func unmatchedSection(sources *params.Sources, id ros.Identity) string {
	ours, bare := sources.For(id.FullName()), sources.For("/"+id.Name)
	for _, name := range slices.Sorted(maps.Keys(bare)) {
		if _, applies := ours[name]; !applies {
			return fmt.Sprintf("%s: this section does not apply to %s; name it /**/%s, or put it under the namespace", bare[name].Where(), id.FullName(), id.Name)
		}
	}
	return ""
}
