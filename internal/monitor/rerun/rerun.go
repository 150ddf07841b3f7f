// Package rerun turns a recording into a scenario: the same goals, tree and parameters, and
// servers and a localizer that fail when the robot's did.
package rerun

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/msgs"
)

// ScenarioFile is the name of the scenario in its folder.
const ScenarioFile = "scenario.yaml"

// Simulator is what runs scenarios.
type Simulator interface {
	// Describe gives the servers that it has on a distro, and its navigator's parameters.
	Describe(msgs.Distro) (servers []string, defaults []record.Parameter, err error)
	// Run runs a scenario file.
	Run(path string) (Verdict, error)
}

// Verdict is how a scenario ran.
type Verdict struct {
	// Failures has the expectations that did not hold, and so is empty if it ended as the recording did.
	Failures []string
	// EndedAt is when its last goal ended.
	EndedAt time.Duration
}

// Options is what a recording does not say.
type Options struct {
	Name     string
	Registry *bt.Registry
	// Map and Distro, if set, take the place of the recording's.
	Map    *record.Map
	Distro msgs.Distro
}

// manner is a choice among the ways to replay a run, none of which is exact.
type manner struct {
	// pace scales the robot's speed.
	pace float64
	// steady keeps a server failing between two goals that it failed, however long those lasted.
	steady bool
	// prompt leaves out delays and stalls.
	prompt                  bool
	lastGoalOnly, openFloor bool
}

// manners are tried in this order, from the closest to the recording.
var manners = []manner{
	{pace: 1},
	{pace: 1, steady: true},
	{pace: 0.6, steady: true},
	{pace: 2, prompt: true},
	{pace: 1, lastGoalOnly: true},
	{pace: 0.3, lastGoalOnly: true, steady: true},
	{pace: 1, openFloor: true, steady: true},
}

// Write fills a folder with a scenario and the files that it names. It writes the first that ends
// as the recording did or, if none does, the closest one.
func Write(folder string, recording record.Recording, simulator Simulator, options Options) (Verdict, error) {
	r, err := read(recording)
	if err != nil {
		return Verdict{}, err
	}
	set, err := newSetting(r, simulator, options)
	if err != nil {
		return Verdict{}, err
	}
	for _, name := range append(slices.Sorted(maps.Keys(set.files)), ScenarioFile) {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return Verdict{}, fmt.Errorf("%s exists already; choose another folder", filepath.Join(folder, name))
		}
	}
	err = os.MkdirAll(folder, 0o777)
	for name, content := range set.files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	if err != nil {
		return Verdict{}, err
	}
	chosen, verdict, err := choose(filepath.Join(folder, ScenarioFile), r, set, simulator)
	if set.mapFile(chosen) == "map.yaml" {
		for name := range set.files {
			if strings.HasPrefix(name, "open_floor.") {
				err = errors.Join(err, os.Remove(filepath.Join(folder, name)))
			}
		}
	}
	return verdict, err
}

func newSetting(r *run, simulator Simulator, options Options) (*setting, error) {
	recorded, _ := msgs.ParseDistro(r.setup.Distro) // one that is not known leaves the default
	s := &setting{
		name: options.Name, registry: options.Registry, distro: cmp.Or(options.Distro, recorded, msgs.Jazzy),
		trees: map[*record.Tree]string{}, files: map[string][]byte{},
	}
	servers, defaults, err := simulator.Describe(s.distro)
	if err = cmp.Or(err, s.addTrees(r), s.addMap("open_floor", openFloor(r.places))); err != nil {
		return nil, err
	}
	s.servers = servers
	s.addParameters(r, defaults)
	if floor := cmp.Or(options.Map, r.floor); floor != nil {
		s.hasMap, err = true, s.addMap("map", floor)
	}
	return s, err
}

func choose(path string, r *run, set *setting, simulator Simulator) (manner, Verdict, error) {
	try := func(text []byte) (Verdict, error) {
		if err := os.WriteFile(path, text, 0o666); err != nil {
			return Verdict{}, err
		}
		return simulator.Run(path)
	}
	tried, closest := map[string]bool{}, -1
	for i, m := range manners {
		s := newScript(r, set, m)
		text := s.yaml(0)
		if tried[string(text)] {
			continue
		}
		tried[string(text)] = true
		verdict, err := try(text)
		if err == nil && closest < 0 {
			closest = i
		}
		if err == nil && len(verdict.Failures) == 0 {
			// Faults that never end would fail every tree, a mended one too.
			return m, verdict, os.WriteFile(path, s.yaml(max(verdict.EndedAt, s.last().To-s.origin)+cycle), 0o666)
		}
	}
	m := manners[max(closest, 0)]
	verdict, err := try(newScript(r, set, m).yaml(0))
	return m, verdict, err
}
