package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"btnav/msgs"
	"btnav/ros/params"
	"btnav/scenario"
	"btnav/sim"
)

// robot is what a parameter file says of the servers, under one distro.
type robot struct {
	name   string
	distro msgs.Distro
	// sections is an item of a scenario's params.
	sections    string
	hasSmoother bool
	tolerances  sim.Tolerances
}

// servers are the nodes whose parameters a robot keeps.
var servers = []string{
	"controller_server", "planner_server", "smoother_server", "behavior_server", "velocity_smoother",
	"local_costmap/local_costmap", "global_costmap/global_costmap",
}

// kept matches the parameters that the simulator or the navigator acts on. Frames, topics and paths
// are left out, since they make sense only on the robot that the file is from.
var kept = regexp.MustCompile(`^(\w+_plugins|progress_checker_plugin|\w+\.plugin|(\w+\.)?\w*tolerance|\w+\.stateful|\w+\.\w+_stopped_velocity|` +
	`\w+\.required_movement_radius|\w+\.movement_time_allowance|\w+\.use_collision_detection|footprint|robot_radius|rolling_window|` +
	`inflation_layer\.(inflation_radius|cost_scaling_factor)|max_accel|max_decel)$`)

// gentlestAcceleration keeps a slow robot's limits in proportion to the simulator's speed.
const gentlestAcceleration = 0.8

// loadRobots reads each real robot's file for every distro, and each of Nav2's for its own.
func loadRobots(shared string) (robots []*robot, err error) {
	files, _ := filepath.Glob(filepath.Join(shared, "corpus/params/*.yaml")) // the pattern is well formed
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		for _, file := range append(slices.Clone(files), filepath.Join(shared, "nav2", distro.String(), "nav2_params.yaml")) {
			r, err := loadRobot(file, distro)
			if err != nil {
				return nil, err
			}
			robots = append(robots, r)
		}
	}
	return robots, nil
}

func loadRobot(file string, distro msgs.Distro) (*robot, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var sources params.Sources
	if err := sources.AddYAML(file, text); err != nil {
		return nil, err
	}
	namespace := "/"
	if key := regexp.MustCompile(`(?m)^/?(\w+)`).FindSubmatch(text); key != nil && !hasController(sources, "/") {
		namespace += string(key[1])
	}
	if !hasController(sources, namespace) {
		return nil, fmt.Errorf("%s lists no controller_plugins", file)
	}
	r := &robot{distro: distro}
	r.name, _, _ = strings.Cut(strings.TrimSuffix(filepath.Base(file), ".yaml"), "__")
	var lines []string
	for _, server := range servers {
		section := sources.For(path.Join(namespace, server))
		maps.DeleteFunc(section, func(name string, v params.Value) bool {
			return !kept.MatchString(name) || v.Type == msgs.ParameterNotSet
		})
		if len(section) > 0 {
			useNav2sIDs(section, distro)
			lines = append(lines, fmt.Sprintf("%s: {ros__parameters: {%s}}", server, pairs(section)))
			r.hasSmoother = r.hasSmoother || server == "smoother_server"
		}
	}
	r.sections = strings.Join(lines, "\n    ")
	s, err := scenario.Parse(file, fmt.Appendf(nil, "distro: %s\nparams:\n  - %s", distro, r.sections))
	if err != nil {
		return nil, err
	}
	rig, err := scenario.NewRig(s, scenario.RigOptions{})
	if err != nil {
		return nil, err
	}
	r.tolerances = rig.Sim.Tolerances()
	return r, nil
}

func hasController(sources params.Sources, namespace string) bool {
	_, listed := sources.For(path.Join(namespace, "controller_server"))["controller_plugins"]
	return listed
}

// useNav2sIDs renames the first plugins to those that Nav2's trees ask for, so that they work on every robot.
func useNav2sIDs(section map[string]params.Value, distro msgs.Distro) {
	wanted := map[string]string{"controller_plugins": "FollowPath", "planner_plugins": "GridBased"}
	if distro >= msgs.Kilted {
		wanted["goal_checker_plugins"] = "general_goal_checker"
	}
	for list, id := range wanted {
		ids, _ := section[list].Strings()
		if len(ids) == 0 || ids[0] == id {
			continue
		}
		for _, name := range slices.Collect(maps.Keys(section)) {
			if rest, under := strings.CutPrefix(name, ids[0]+"."); under {
				section[id+"."+rest] = section[name]
				delete(section, name)
			}
		}
		section[list] = params.ValueOf(append([]string{id}, ids[1:]...))
	}
}

func pairs(section map[string]params.Value) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(section)) {
		value := section[name]
		text := value.Text()
		switch value.Type {
		case msgs.ParameterString:
			text = strconv.Quote(text)
		case msgs.ParameterDouble:
			text = decimal(value.DoubleValue)
		case msgs.ParameterDoubleArray: // only the accelerations are
			var limits []string
			for _, limit := range value.DoubleArrayValue {
				limits = append(limits, decimal(math.Copysign(max(math.Abs(limit), gentlestAcceleration), limit)))
			}
			text = "[" + strings.Join(limits, ", ") + "]"
		}
		items = append(items, name+": "+text)
	}
	return strings.Join(items, ", ")
}

// decimal always has a point, without which ROS reads a whole number.
func decimal(number float64) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
	return whole + "." + cmp.Or(fraction, "0")
}
