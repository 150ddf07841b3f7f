package navigator

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
	"btnav/sim"
)

// watchBond returns a function that gives the longest gap between heartbeats so far.
func (r *rig) watchBond() func() time.Duration {
	last, longest := r.bus.Elapsed(), time.Duration(0)
	r.bus.Tap(func(m membus.Message) {
		if m.Name == "/bond" {
			last, longest = r.bus.Elapsed(), max(longest, r.bus.Elapsed()-last)
		}
	})
	return func() time.Duration { return max(longest, r.bus.Elapsed()-last) }
}

func TestSlowRepliesHoldUpNoTick(t *testing.T) {
	for server, body := range map[string]string{
		"is_path_valid":        `<IsPathValid path="{path}"/>`,
		"compute_path_to_pose": planOnce,
	} {
		r := activeRig(t)
		require.NoError(t, r.robot.Delay(server, 1900*ms))
		goal := r.send(treeFile(t, body))
		r.bus.Run(time.Second)
		goal.Cancel()
		assert.GreaterOrEqual(t, goal.Feedbacks, 10)
		assert.True(t, r.bus.RunUntil(10*ms, goal.Done))
		assert.Zero(t, r.nav.Overruns())
	}
}

func TestOverrunWarningIsRareAndNamesTheNode(t *testing.T) {
	r, registry := newRig(t, section()), btnodes.NewRegistry()
	bt.Register(registry, bt.Spec{ID: "Dawdle", Kind: bt.Action}, func() bt.TickFunc {
		return func(*bt.Node) bt.Status {
			r.bus.Run(30 * ms) // the rest of the world goes on while this tick takes its time
			return bt.Running
		}
	})
	r.spawn(registry)
	r.activate()
	r.send(treeFile(t, `<ReactiveSequence><AlwaysSuccess/><Dawdle/></ReactiveSequence>`))
	r.bus.Run(15 * time.Second)
	assert.Greater(t, r.nav.Overruns(), 100)
	assert.Equal(t, 2, strings.Count(r.log.String(), "the slowest node was Dawdle"))
}

func TestNodesWorkInSubtreesAtAnyDepth(t *testing.T) {
	nested := func(body string) string {
		text := `<root BTCPP_format="4" main_tree_to_execute="T0">`
		for depth := range 3 {
			text += fmt.Sprintf(`<BehaviorTree ID="T%d"><SubTree ID="T%d" goal="{goal}" path="{path}"/></BehaviorTree>`, depth, depth+1)
		}
		return writeFile(t, filepath.Join(t.TempDir(), "nested.xml"), text+`<BehaviorTree ID="T3">`+body+`</BehaviorTree></root>`)
	}
	r := activeRig(t)
	r.succeeds(r.sendNearby(nested(`<Sequence><InitialPoseReceived/><Spin spin_dist="0.1"/><Wait wait_duration="0.1"/>` + replanning + `<GoalReached/></Sequence>`)))

	// Every leaf, given nothing, must fare in a subtree as it does at the top.
	r = newRigOn(t, msgs.Lyrical, section())
	r.activate()
	outcome := func(tree string) ros.GoalStatus {
		goal := r.send(tree)
		r.bus.RunUntil(30*ms, goal.Done)
		goal.Cancel()
		return r.finish(goal)
	}
	for _, model := range r.nav.registry.Models() {
		if leaf := "<" + model.ID + "/>"; model.MaxChildren == 0 && !model.Builtin {
			assert.Equal(t, outcome(treeFile(t, leaf)), outcome(nested(leaf)), model.ID)
		}
	}
}

func TestEmptyAttributesMeanTheDefaults(t *testing.T) {
	r := activeRig(t)
	r.succeeds(r.sendNearby(treeFile(t, strings.ReplaceAll(planOnce, "/>", ` server_name="" server_timeout=""/>`))))
	for _, port := range []string{`server_timeout="soon"`, `server_name="no such/name"`} {
		reason := r.aborts(r.send(treeFile(t, "<Spin "+port+"/>")), time.Second)
		name, _, _ := strings.Cut(port, "=")
		assert.Regexp(t, `tree\.xml:2: .*Spin.*`+name, reason)
	}
}

func TestBondBeatsWhateverTheTreeDoes(t *testing.T) {
	r := activeRig(t)
	longestGap := r.watchBond()
	r.succeeds(r.sendNearby(""))
	r.succeeds(r.send(treeFile(t, "<Sequence>"+strings.Repeat("<AlwaysSuccess/>", 2000)+"</Sequence>")))
	r.bus.Freeze("/controller")
	r.aborts(r.send(treeFile(t, planOnce)), 5*time.Second)
	assert.LessOrEqual(t, longestGap(), 100*ms)
}

func TestParameterFileFromAnOlderRelease(t *testing.T) {
	r := activeRig(t, "default_bt_xml_filename: mine.xml", "plugin_lib_names: [nav2_spin_action_bt_node]")
	assert.Contains(t, r.log.String(), "default_bt_xml_filename is outdated and has no effect; use default_nav_to_pose_bt_xml")
	assert.Contains(t, r.log.String(), "navigate_to_pose runs the built-in navigate_to_pose.xml")
	r.succeeds(r.sendNearby(""))
}

func TestRecoveriesRotateAsWritten(t *testing.T) {
	r := activeRig(t)
	rotation := func(tree string) (servers string) {
		since := len(r.calls)
		r.aborts(r.send(tree), time.Minute)
		for _, call := range r.calls[since:] {
			servers += call.Server + " "
		}
		return servers
	}
	const tree = `<RecoveryNode number_of_retries="4"><AlwaysFailure/><RoundRobin wrap_around="%v">
		<Spin spin_dist="0.1"/><Wait wait_duration="0.1"/><BackUp backup_dist="0.02"/></RoundRobin></RecoveryNode>`
	once, round := treeFile(t, fmt.Sprintf(tree, false)), treeFile(t, fmt.Sprintf(tree, true))
	for range 2 {
		assert.Equal(t, "spin wait backup ", rotation(once))
	}
	for range 2 {
		assert.Equal(t, "spin wait backup spin ", rotation(round))
	}
	require.NoError(t, r.robot.Fail("wait", 0))
	assert.Equal(t, "spin wait backup ", rotation(once))
}

// simulate publishes /clock at a speed that the caller may change; 0 is a pause.
func (r *rig) simulate(speed float64) *float64 {
	clock, now := must(ros.NewPublisher(r.user, msgs.ClockMsg, "/clock", ros.DefaultQoS)), msgs.Time(time.Second)
	r.user.NewTimer(func() {
		now = now.Add(time.Duration(speed * float64(10*ms)))
		clock.Publish(&msgs.Clock{Clock: now})
	}).Every(10 * ms)
	require.NoError(r, r.nav.node.UseSimTime(true))
	r.bus.Run(50 * ms)
	return &speed
}

func TestTimedNodesFollowTheSimulatedClock(t *testing.T) {
	for _, body := range []string{
		`<Delay delay_msec="10000"><AlwaysSuccess/></Delay>`,
		`<Inverter><Timeout msec="10000"><Sleep msec="99000"/></Timeout></Inverter>`,
	} {
		r, tree := activeRig(t, "transform_staleness: 0.0"), treeFile(t, body)
		speed := r.simulate(1)
		for _, *speed = range []float64{0.5, 20} {
			began := r.bus.Elapsed()
			r.succeeds(r.send(tree))
			assert.InDelta(t, 10 / *speed, (r.bus.Elapsed() - began).Seconds(), 0.03)
		}
		*speed = 0
		goal := r.send(tree)
		assert.False(t, r.bus.RunUntil(12*time.Second, goal.Done))
		goal.Cancel()
		assert.True(t, r.bus.RunUntil(10*ms, goal.Done))
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestReloadingPicksUpEditsAndKeepsNothing(t *testing.T) {
	const unreached = `<Fallback><Always%s/><Inverter><ForceSuccess><Sequence><AlwaysFailure/><PlannerSelector default_planner="A" selected_planner="{p}"/>` + planOnce + `</Sequence></ForceSuccess></Inverter></Fallback>`
	r, tree := activeRig(t, "always_reload_bt_xml: true"), treeFile(t, fmt.Sprintf(unreached, "Failure"))
	r.aborts(r.send(tree), time.Second)
	writeTree(t, tree, fmt.Sprintf(unreached, "Success"))
	r.succeeds(r.send(tree))

	endpoints, _ := r.bus.Usage("/" + NodeName)
	heap := heapInUse()
	for range 1000 {
		r.succeeds(r.send(tree))
		r.log.Reset()
	}
	after, _ := r.bus.Usage("/" + NodeName)
	assert.LessOrEqual(t, after, endpoints)
	assert.Less(t, heapInUse()-heap, int64(600_000), "only the results stay, some 300 bytes each and 2,000 at most")
	runtime.KeepAlive(r)
}

// Wake-ups are what an idle navigator spends its CPU on. docs/performance.md has the time.
func TestTransformsDoNotWakeAnIdleNavigator(t *testing.T) {
	r := activeRig(t)
	wakeUps := func() int {
		r.bus.Run(time.Second)
		_, before := r.bus.Usage("/" + NodeName)
		r.bus.Run(10 * time.Second)
		_, after := r.bus.Usage("/" + NodeName)
		return after - before
	}
	assert.Equal(t, 100, wakeUps(), "one for each heartbeat")
	r.succeeds(r.sendNearby(""))
	assert.Equal(t, 100, wakeUps())
}

func TestTwoRobotsAndRemapping(t *testing.T) {
	bus := membus.New()
	bus.Tap(func(m membus.Message) {
		assert.True(t, m.From[:3] == m.Name[:3] || m.Name == "/parameter_events", "%s left its namespace for %s", m.From, m.Name)
		assert.NotRegexp(t, "follow_path|is_path_valid|/odom", m.Name)
	})
	var goals []*sentGoal
	var robots []*sim.Sim
	targets := []grid.Pose{nearby, grid.At(2, 3, 0)}
	for i, namespace := range []string{"/r1", "/r2"} {
		node := func(name string) *ros.Node {
			return must(ros.NewNode(bus.Dial, ros.Config{
				Identity: ros.Identity{Name: name, Namespace: namespace, Distro: msgs.Jazzy}, Log: slog.New(slog.DiscardHandler),
				Remaps: []ros.Remap{
					{From: "/tf", To: "tf"}, {From: "/tf_static", To: "tf_static"},
					{From: "follow_path", To: "drive"}, {From: "is_path_valid", To: "check"}, {From: "planner_selector", To: "choice"}, {From: "odom", To: "wheels"},
				},
			}))
		}
		robots = append(robots, must(sim.New(node("robot"), sim.Config{Start: grid.WarehouseStart, OnCall: func(call *sim.Call) {
			if call.Server == "compute_path_to_pose" {
				assert.Equal(t, namespace, call.Request["planner_id"])
			}
		}})))
		must(New(node(NodeName), Config{Params: &params.Sources{}, Autostart: true}))
		user := node("user")
		must(ros.NewPublisher(user, msgs.StringMsg, "choice", ros.LatchedQoS)).Publish(&msgs.String{Data: namespace})
		client := must(ros.NewActionClient(user, msgs.NavigateToPoseAction, toPoseAction))
		bus.Run(500 * ms)
		goals = append(goals, client.Send(&msgs.NavigateToPoseGoal{Pose: onMap(targets[i])}, ros.GoalOptions{}))
	}
	for i, goal := range goals {
		bus.RunUntil(time.Minute, goal.Done)
		assert.Equal(t, ros.GoalSucceeded, goal.Status)
		assert.Less(t, robots[i].Pose().Distance(targets[i].Point), 0.3)
	}
}
