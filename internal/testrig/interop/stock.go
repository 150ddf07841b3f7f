//go:build linux

package interop

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

var comparedTrees = []string{
	"navigate_to_pose_w_replanning_and_recovery",
	"nav_to_pose_with_consistent_replanning_and_if_path_becomes_invalid",
	"navigate_to_pose_w_replanning_goal_patience_and_recovery",
	"navigate_w_replanning_time",
}

// failingServers names the server that fails in each situation.
var failingServers = map[string]string{"Healthy": "", "PlannerFails": "compute_path_to_pose", "ControllerFails": "follow_path"}

// likeStock runs Nav2's trees on the stock navigator and on ours, against the stand-ins, and
// compares what the servers were asked.
func (s *suite) likeStock(t *testing.T) {
	if s.distro != msgs.Humble {
		t.Skip("the comparison with the stock navigator is made on Humble")
	}
	programs := map[string]string{"stock": executable(t, "nav2_bt_navigator", "bt_navigator"), "ours": s.program}
	for _, name := range comparedTrees {
		tree := share(t, "nav2_bt_navigator", "behavior_trees", name+".xml")
		t.Run(name, func(t *testing.T) {
			// The runs mostly wait, so they run side by side, each in a namespace.
			var situations sync.WaitGroup
			for situation, failing := range failingServers {
				situations.Go(func() {
					t.Run(situation, func(t *testing.T) { s.compare(t, programs, tree, failing) })
				})
			}
			situations.Wait()
		})
	}
}

func (s *suite) compare(t *testing.T, programs map[string]string, tree, failing string) {
	var stock, ours []string
	var runs sync.WaitGroup
	for name, calls := range map[string]*[]string{"stock": &stock, "ours": &ours} {
		runs.Go(func() {
			t.Run(name, func(t *testing.T) { *calls = s.callsOf(t, programs[name], tree, failing) })
		})
	}
	runs.Wait()
	if failing == "" {
		// How many rounds of replanning fit into a drive depends on the machine.
		stock, ours = withoutRepeats(stock), withoutRepeats(ours)
	}
	t.Logf("stock made %d calls", len(stock)-1)
	require.Greater(t, len(stock), 1)
	assert.Equal(t, stock, ours)
}

// callsOf returns each request of one goal's run in full, and then the goal's outcome.
func (s *suite) callsOf(t *testing.T, program, tree, failing string) (calls []string) {
	situation, who := filepath.Split(t.Name())
	namespace := "/" + filepath.Base(situation) + "_" + who
	p := s.join(t, namespace)
	servers, err := sim.New(p.Node, sim.Config{Start: grid.WarehouseStart, OnCall: func(call *sim.Call) { calls = append(calls, describe(call)) }})
	require.NoError(t, err)
	defer servers.Close()
	if failing != "" {
		require.NoError(t, servers.Fail(failing, 0))
	}
	listen(p, msgs.BehaviorTreeLogMsg, "behavior_tree_log", ros.DefaultQoS, func(*msgs.BehaviorTreeLog) {})

	// Stock's time-outs are too short for a busy machine, and its helper nodes see only global arguments.
	start(t, program, "--ros-args", "-r", "__ns:="+namespace, "-r", "/tf:=tf", "-r", "/tf_static:=tf_static",
		"-p", "default_server_timeout:=5000", "-p", "wait_for_service_timeout:=20000", "-p", "default_nav_to_pose_bt_xml:="+tree)
	p.untilManageable()
	require.True(t, p.transition(msgs.TransitionConfigure))
	require.True(t, p.transition(msgs.TransitionActivate))
	p.pass(2 * time.Second) // for discovery: neither says when it has its transforms

	goal := p.navigate(grid.Pose{Point: grid.WarehouseStart.Ahead(1.6)}, "")
	outcome := finish(p, navigateAction, goal)
	for _, name := range []string{resultOf(navigateAction), feedbackOf(navigateAction), "behavior_tree_log"} {
		if who == "stock" && failing == "" {
			p.capture("navigate:"+name, name)
		}
	}
	return append(calls, outcome.String())
}

// describe lists a request's fields that are not zero. It leaves out what depends on the moment,
// and a start pose that the server is told to ignore.
func describe(call *sim.Call) string {
	if call.Request["use_start"] == false {
		delete(call.Request, "start")
	}
	words := []string{call.Server}
	var add func(prefix string, fields sim.Fields)
	add = func(prefix string, fields sim.Fields) {
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			switch value := fields[name]; {
			case name == "stamp" || prefix+name == "path.poses":
			case slices.Contains([]string{"", "0", "false", "[]", "<nil>"}, fmt.Sprint(value)):
			default:
				if inner, nested := value.(sim.Fields); nested {
					add(prefix+name+".", inner)
				} else {
					words = append(words, fmt.Sprint(prefix, name, "=", value))
				}
			}
		}
	}
	add("", call.Request)
	return strings.Join(words, " ")
}

// withoutRepeats keeps one of each block of calls that comes several times running.
func withoutRepeats(calls []string) (kept []string) {
	for _, call := range calls {
		kept = append(kept, call)
		for size := 1; 2*size <= len(kept); size++ {
			if end := len(kept); slices.Equal(kept[end-2*size:end-size], kept[end-size:]) {
				kept = kept[:end-size]
				break
			}
		}
	}
	return kept
}
