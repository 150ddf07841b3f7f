// Package nodetest tests a node alone: in a tree of a few lines, on a clock that the test moves,
// with servers that the test writes. It needs no ROS install and no network.
package nodetest

import (
	"cmp"
	"testing"
	"time"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/kit"
	"btnav/internal/host"
	"btnav/internal/robot"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
)

// Period is the time between the ticks of Run.
const Period = 10 * time.Millisecond

// Rig is a tree on an in-process network. Its methods fail the test on any error.
type Rig struct {
	// Nodes starts with every built-in node. Register yours before Load.
	Nodes *bt.Registry
	// Peer is another ROS node, for the test's servers, publishers and subscribers.
	Peer *ros.Node
	Bus  *membus.Bus
	Env  *kit.Env
	Tree *bt.Tree

	t          testing.TB
	host       *host.Host
	transforms func(msgs.TFMessage)
}

// New returns a rig at time zero, which speaks Jazzy.
func New(t testing.TB) *Rig { return NewOn(t, msgs.Jazzy) }

// NewOn is New for another distro.
func NewOn(t testing.TB, distro msgs.Distro) *Rig {
	t.Helper()
	r := &Rig{Nodes: btnodes.NewRegistry(), Bus: membus.New(), t: t}
	join := func(name string) *ros.Node {
		node, err := ros.NewNode(r.Bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: distro}})
		r.check(err)
		return node
	}
	node := join("bt_navigator")
	store, err := params.NewStore(node, nil)
	r.check(err)
	r.Peer, r.host = join("peer"), host.New(node, store, func() {})
	r.Env = r.host.Env
	r.check(r.host.Open(kit.Settings{
		Settings: robot.Settings{
			GlobalFrame: "map", BaseFrame: "base_link", LocalFrame: "odom", OdomTopic: "odom", OdomWindow: 300 * time.Millisecond, Staleness: time.Second,
			ScanTopic: "scan", Radius: 0.25, SurvivalRadius: 1.5,
		},
		GoalTolerance: 0.25, Servers: kit.Servers{Arrival: kit.Arrival{XY: 0.25}}, ServerTimeout: 2 * time.Second, ResultTimeout: time.Minute,
	}))
	return r
}

func (r *Rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Load makes a tree of one XML element, such as `<Beep times="2"/>`, and its children.
func (r *Rig) Load(element string) {
	r.t.Helper()
	r.check(r.TryLoad(element))
}

// TryLoad is Load for a test of load errors.
func (r *Rig) TryLoad(element string) (err error) {
	document := `<root BTCPP_format="4"><BehaviorTree ID="Test">` + element + `</BehaviorTree></root>`
	if r.Tree, err = bt.Load(r.Nodes, "test.xml", []byte(document), bt.Options{}); err != nil {
		return err
	}
	r.host.Failures.Begin(r.Tree)
	r.host.Recoveries, err = bt.Key[int](r.Tree.Blackboard(), "number_recoveries")
	return cmp.Or(err, r.host.Attach(r.Tree))
}

// Tick ticks the tree once, and sends the goals that it made. No time passes.
func (r *Rig) Tick() bt.Status {
	r.host.Observe()
	status, err := r.Tree.Tick(r.Env.Localization.Now())
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
	r.host.Flush()
	return status
}

// Advance moves the clock, and delivers messages meanwhile. It does not tick.
func (r *Rig) Advance(by time.Duration) { r.Bus.Run(by) }

// Run ticks each Period until the tree has finished, or for at most limit.
func (r *Rig) Run(limit time.Duration) bt.Status {
	r.t.Helper()
	status := r.Tick()
	for ; status == bt.Running && limit > 0; limit -= Period {
		r.Advance(Period)
		status = r.Tick()
	}
	return status
}

// Halt halts the tree, and gives its cancels one Period to arrive.
func (r *Rig) Halt() {
	r.t.Helper()
	r.check(r.Tree.Halt())
	r.Advance(Period)
}

// Reason is why the tree failed, as a goal's result would say.
func (r *Rig) Reason() string {
	_, text := r.host.Failures.Cause()
	return text
}

// ReplaceGoal tells the nodes that a new goal has taken the running one's place.
func (r *Rig) ReplaceGoal() { r.host.Course.Begin(false) }

// Idle is Advance, and then takes in the streams as a navigator with no goal does.
func (r *Rig) Idle(by time.Duration) {
	r.Advance(by)
	r.host.Observe()
}

// Set writes a blackboard key.
func Set[T any](r *Rig, key string, value T) {
	r.t.Helper()
	r.check(r.Tree.Blackboard().Entry(key).SetValue(value))
}

// Get reads a blackboard key, which must have a value.
func Get[T any](r *Rig, key string) T {
	r.t.Helper()
	slot, err := bt.Key[T](r.Tree.Blackboard(), key)
	r.check(err)
	value, ok := slot.Get()
	if !ok {
		r.t.Fatalf("{%s} holds no %T", key, value)
	}
	return value
}
