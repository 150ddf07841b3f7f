package plugins

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// StartAllowance is added to the time-out for loading a library and joining the network, which
// are slow on a robot that is starting everything at once.
const StartAllowance = 20 * time.Second

// firstTransformWithin bounds a new process's wait for the robot's pose, which Nav2's plugins
// find in tf_buffer from their first tick on.
const firstTransformWithin = 2 * time.Second

// timeouts are the blackboard's keys, and the parameters that they come from.
var timeouts = [][2]string{
	{"bt_loop_duration", "bt_loop_duration"},
	{"server_timeout", "default_server_timeout"},
	{"cancel_timeout", "default_cancel_timeout"},
	{"wait_for_service_timeout", "wait_for_service_timeout"},
}

// stockDeclares are the parameters that plugins find even if no file sets them. The navigator's
// other defaults are left out, since a plugin that declared such a name would throw.
var stockDeclares = []string{
	"global_frame", "robot_base_frame", "odom_topic", "bt_loop_duration", "default_server_timeout", "wait_for_service_timeout",
}

const stockTransformTolerance = 0.1

func (h *Host) milliseconds(parameter string) int64 {
	value, _ := h.Env.Params.Lookup(parameter)
	count, _ := value.Int()
	return count
}

// writeStart describes the ROS node that plugins are given. It has the name of stock's.
func (h *Host) writeStart(w *writer) {
	node := h.Env.Node
	name := node.Name + "_navigate_to_pose_rclcpp_node"
	listOf(text).write(w, node.Distro, h.arguments())
	w.text(name)
	writeParameters(w, node.Distro, h.Sources.For(path.Join(node.Namespace, name)))
	writeParameters(w, node.Distro, h.parameters())
	w.nested(func() {
		for _, timeout := range timeouts {
			w.text(timeout[0]).number(h.milliseconds(timeout[1]))
		}
	})
	w.text(node.Name + "_plugin_host").text(h.Env.OdomTopic).text(h.Env.GlobalFrame).text(h.Env.BaseFrame).real(h.Env.OdomWindow.Seconds())
	if h.Env.Localization.Initialized() {
		w.number(firstTransformWithin.Milliseconds())
	} else {
		w.number(0)
	}
}

// arguments apply to every node of the process, also to those that plugins make.
func (h *Host) arguments() []string {
	simTime, _ := h.Env.Params.Lookup("use_sim_time")
	arguments := []string{"plugin_host", "--ros-args", "-r", "__ns:=" + h.Env.Node.Namespace, "-p", fmt.Sprint("use_sim_time:=", simTime.BoolValue)}
	if enclave := h.Env.Node.Enclave; enclave != "" {
		arguments = append(arguments, "--enclave", enclave)
	}
	schemes := map[ros.NameKind]string{ros.TopicName: "rostopic://", ros.ServiceName: "rosservice://"}
	for _, rule := range h.Env.Node.Remaps() {
		arguments = append(arguments, "-r", schemes[rule.Kind]+rule.From+":="+rule.To)
	}
	return arguments
}

func (h *Host) parameters() map[string]params.Value {
	values, undeclared := h.Env.Params.All(), h.Env.Params.Undeclared()
	maps.DeleteFunc(values, func(name string, value params.Value) bool {
		return value.File == "" && !slices.Contains(undeclared, name) && !slices.Contains(stockDeclares, name)
	})
	if _, given := values["transform_tolerance"]; !given {
		values["transform_tolerance"] = params.ValueOf(stockTransformTolerance)
	}
	return values
}

func writeParameters(w *writer, distro msgs.Distro, values map[string]params.Value) {
	var list []msgs.Parameter
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if value := values[name]; value.Type != msgs.ParameterNotSet {
			list = append(list, msgs.Parameter{Name: name, Value: value.ParameterValue})
		}
	}
	listOf(message(msgs.ParameterMsg)).write(w, distro, list)
}
