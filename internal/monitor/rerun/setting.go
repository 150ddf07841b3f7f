package rerun

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/msgs"
)

const (
	paramsFile = "params.yaml"
	// An open floor reaches this many metres beyond the goals, and has at most so many cells a side.
	floorMargin, mostFloorCells = 5.0, 1000
)

// setting is what every way to replay a run shares.
type setting struct {
	name     string
	registry *bt.Registry
	servers  []string
	distro   msgs.Distro
	// parameters are in JSON, and trees has the name of each tree's file.
	parameters map[string]string
	trees      map[*record.Tree]string
	hasMap     bool
	files      map[string][]byte
}

// text is the value of a parameter that holds text.
func (s *setting) text(name string) (text string) {
	_ = json.Unmarshal([]byte(s.parameters[name]), &text)
	return text
}

// localParameters start the names of those that concern only the robot's own machine.
var localParameters = []string{
	"use_sim_time", "autostart_node", "bond_", "flight_recorder", "web_view_", "groot", "enable_groot", "qos_overrides.",
	"default_nav_", "bt_search_directories", "node_files", "mission_", "plugin_lib_names",
}

func (s *setting) addParameters(r *run, defaults []record.Parameter) {
	usual := map[string]string{}
	for _, parameter := range defaults {
		usual[parameter.Name] = parameter.Value
	}
	s.parameters = maps.Clone(usual)
	// The first release recorded only the parameters that are on the blackboard.
	for name, value := range r.values {
		if _, is := usual[name]; is && len(r.setup.Parameters) == 0 {
			if s.parameters[name] = value.Text; strings.HasPrefix(usual[name], `"`) {
				encoded, _ := json.Marshal(value.Text) // text always encodes
				s.parameters[name] = string(encoded)
			}
		}
	}
	for _, parameter := range r.setup.Parameters {
		s.parameters[parameter.Name] = parameter.Value
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(s.parameters)) {
		local := slices.ContainsFunc(localParameters, func(start string) bool { return strings.HasPrefix(name, start) })
		if value := s.parameters[name]; !local && json.Valid([]byte(value)) && strings.TrimSuffix(value, ".0") != strings.TrimSuffix(usual[name], ".0") {
			lines = append(lines, quoted(name)+": "+record.Printable(value))
		}
	}
	for _, g := range slices.Backward(r.goals) {
		if g.Action == "mission" && g.tree != nil {
			lines = append(lines, "mission_tree: "+s.trees[g.tree])
			break
		}
	}
	s.files[paramsFile] = []byte("# The parameters that were not at their defaults.\nbt_navigator:\n  ros__parameters:\n    " + cmp.Or(strings.Join(lines, "\n    "), "{}") + "\n")
}

func (s *setting) mapFile(m manner) string {
	if s.hasMap && !m.openFloor {
		return "map.yaml"
	}
	return "open_floor.yaml"
}

func (s *setting) addMap(name string, floor *record.Map) error {
	size, err := png.DecodeConfig(bytes.NewReader(floor.PNG))
	if err != nil {
		return fmt.Errorf("the recording's map is damaged: %w", err)
	}
	s.files[name+".png"] = floor.PNG
	s.files[name+".yaml"] = fmt.Appendf(nil, "image: %s.png\nresolution: %.6g\norigin: %s\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
		name, floor.Size[0]/float64(size.Width), pose(floor.Origin))
	return nil
}

// openFloor is an empty room around some places.
func openFloor(places []record.Point) *record.Map {
	low, high := record.Point{math.Inf(1), math.Inf(1)}, record.Point{math.Inf(-1), math.Inf(-1)}
	if len(places) == 0 {
		places = []record.Point{{}}
	}
	for _, place := range places {
		for axis, value := range place {
			low[axis], high[axis] = min(low[axis], math.Floor(value-floorMargin)), max(high[axis], value+floorMargin)
		}
	}
	resolution := max(0.05, max(high[0]-low[0], high[1]-low[1])/mostFloorCells)
	width, height := int((high[0]-low[0])/resolution)+1, int((high[1]-low[1])/resolution)+1
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			picture.Pix[y*width+x] = 254
		}
	}
	return record.NewMap(picture, resolution, record.Pose{low[0], low[1]})
}
