// Package scenario runs the real navigator against the simulator in virtual time, as a file
// describes, and reports what happened and whether it was what the file expects.
package scenario

import (
	"cmp"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"btnav/internal/grid"
	"btnav/internal/userfile"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros/params"
	"btnav/sim"
)

const (
	largestFile = 1 << 20
	// DefaultTimeout ends a run whose file sets no other.
	DefaultTimeout = 900 * time.Second
	// largestOffset keeps the robot's stamps after 1970 and within the 32 bits of seconds on the wire.
	largestOffset = 10 * 365 * 24 * 60 * 60
)

// Scenario is a robot, a navigator and what happens to them.
type Scenario struct {
	Name string
	Map  *grid.Map
	// World, if set, is what is truly there, whatever Map shows.
	World  *grid.Map
	Start  grid.Pose
	Distro msgs.Distro
	// Tree, if set, is the default tree of the action that the first goal goes to.
	Tree   string
	Params params.Sources
	// ServerParams, if set, is what the servers have in place of Params.
	ServerParams *params.Sources
	sim.Traits
	Localizer   sim.Localizer
	Unlocalized bool
	ClockOffset time.Duration
	Timeout     time.Duration
	// Events happen by their times, and in this order when those are equal. Goals are among them.
	Events   []Event
	StandIns []StandIn
	Servers  []sim.Script
	Expect   Expectations
}

// New returns a scenario on the built-in map in which nothing happens yet.
func New() *Scenario {
	return &Scenario{Map: grid.Warehouse(), Start: grid.WarehouseStart, Distro: msgs.Jazzy, Timeout: DefaultTimeout}
}

// Override sets a parameter, as `[node:]name:=value`, whatever the scenario's own say.
func (s *Scenario) Override(assignment string) error {
	node := ""
	if name, _, _ := strings.Cut(assignment, ":="); strings.Contains(name, ":") {
		node, assignment, _ = strings.Cut(assignment, ":")
	}
	// A section that no file uses comes last, and so overrides the others.
	assignment = "/**/**/" + node + ":" + assignment
	if s.ServerParams != nil {
		s.ServerParams = new(*s.ServerParams)
		if err := s.ServerParams.AddAssignment(assignment); err != nil {
			return err
		}
	}
	return s.Params.AddAssignment(assignment)
}

// file is a scenario as it is written.
type file struct {
	yamlfile.Place
	sim.Traits
	Map          string        `yaml:"map"`
	World        string        `yaml:"world"`
	ServerParams yaml.Node     `yaml:"server_params"`
	Tree         string        `yaml:"tree"`
	Params       yaml.Node     `yaml:"params"`
	Distro       string        `yaml:"distro"`
	Start        grid.Pose     `yaml:"start"`
	Goal         *grid.Pose    `yaml:"goal"`
	Goals        []grid.Pose   `yaml:"goals"`
	Localized    bool          `yaml:"localized"`
	Localizer    sim.Localizer `yaml:"localizer"`
	ClockOffset  float64       `yaml:"clock_offset"`
	Timeout      sim.Seconds   `yaml:"timeout"`
	Events       []Event       `yaml:"events"`
	StandIns     []StandIn     `yaml:"stand_ins"`
	Servers      []sim.Script  `yaml:"servers"`
	Expect       Expectations  `yaml:"expect"`

	path    string
	loadMap func(string) (*grid.Map, error)
}

// Load reads a scenario file, and the map and parameters that it names.
func Load(path string) (*Scenario, error) {
	data, err := userfile.Read(path, largestFile)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is Load for a file's content. Relative paths in it start from the folder of path.
func Parse(path string, data []byte) (*Scenario, error) { return ParseWith(grid.Load, path, data) }

// ParseWith is Parse for a caller that has its own way to a map, such as a cache.
func ParseWith(loadMap func(path string) (*grid.Map, error), path string, data []byte) (*Scenario, error) {
	f := file{path: path, loadMap: loadMap, Localized: true, Timeout: sim.Seconds(DefaultTimeout.Seconds())}
	if err := yamlfile.Decode(path, data, &f); err != nil {
		return nil, err
	}
	s := New()
	s.Name, s.Tree, s.Expect = path, f.beside(f.Tree), f.Expect
	s.Localizer, s.Unlocalized, s.Traits = f.Localizer, !f.Localized, f.Traits
	s.ClockOffset, s.Timeout = sim.Seconds(f.ClockOffset).Duration(), f.Timeout.Duration()
	s.Events, s.StandIns, s.Servers = f.timeline(), f.StandIns, f.Servers
	if distro, err := msgs.ParseDistro(f.Distro); err != nil {
		return nil, f.Errorf("distro", "%w", err)
	} else if distro != msgs.AnyDistro {
		s.Distro = distro
	}
	if err := f.placeRobot(s); err != nil {
		return nil, err
	}
	if err := f.readParams("params", &s.Params, &f.Params); err != nil {
		return nil, err
	}
	if f.Has("server_params") {
		s.ServerParams = new(s.Params)
		if err := f.readParams("server_params", s.ServerParams, &f.ServerParams); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (f *file) Check() error {
	switch {
	case f.Goal != nil && f.Goals != nil:
		return f.Errorf("goals", "give either goal or goals, not both")
	case f.Timeout == 0:
		return f.Errorf("timeout", "timeout must be more than 0")
	case f.OdometryDrift < 0 || f.OdometryDrift > 1:
		return f.Errorf("odometry_drift", "odometry_drift is a share, from 0 to 1, not %v", f.OdometryDrift)
	case f.Speed < 0:
		return f.Errorf("speed", "speed must not be negative")
	case math.Abs(f.ClockOffset) > largestOffset:
		return f.Errorf("clock_offset", "clock_offset must be within ten years")
	}
	return nil
}

func (f *file) beside(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(f.path), path)
}

// timeline puts the file's own goal after the events of time 0, but before any other goal.
func (f *file) timeline() []Event {
	var setting, rest []Event
	for _, e := range f.Events {
		if strings.HasSuffix(e.Tree, ".xml") { // anything else may be a tree's id
			e.Tree = f.beside(e.Tree)
		}
		if e.At == 0 && e.Do != doGoal {
			setting = append(setting, e)
		} else {
			rest = append(rest, e)
		}
	}
	if f.Goal != nil || f.Goals != nil {
		setting = append(setting, Event{Event: sim.Event{Do: doGoal, Pose: f.Goal}, Poses: f.Goals})
	}
	return slices.Concat(setting, rest)
}

func (f *file) placeRobot(s *Scenario) (err error) {
	if f.Map != "" {
		if s.Map, err = f.loadMap(f.beside(f.Map)); err != nil {
			return f.Errorf("map", "map: %w", err)
		}
	}
	if f.World != "" {
		if s.World, err = f.loadMap(f.beside(f.World)); err != nil {
			return f.Errorf("world", "world: %w", err)
		}
	}
	if f.Map != "" || f.Has("start") {
		s.Start = f.Start
	}
	if err := cmp.Or(s.World, s.Map).CheckStart(s.Start); err != nil {
		return f.Errorf("start", "%w", err)
	}
	return nil
}

// readParams takes a file's name, a mapping, or a list of those.
func (f *file) readParams(key string, sources *params.Sources, node *yaml.Node) (err error) {
	switch node = yamlfile.Resolve(node); node.Kind {
	case yaml.ScalarNode:
		if err := sources.AddFile(f.beside(node.Value)); err != nil {
			return f.Errorf(key, "%s: %w", key, err)
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			err = errors.Join(err, f.readParams(key, sources, item))
		}
	default:
		if hasSections(node) {
			return sources.AddSections(f.path, node)
		}
		err = sources.AddMapping(f.path, node)
	}
	return err
}

// hasSections tells the content of a whole parameter file from plain pairs.
func hasSections(node *yaml.Node) bool {
	return node.Value == "ros__parameters" || slices.ContainsFunc(yamlfile.Resolve(node).Content, hasSections)
}
