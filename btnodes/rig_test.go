package btnodes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

const (
	S, F, R = bt.Success, bt.Failure, bt.Running
	ms      = time.Millisecond
)

// probe is a leaf that counts its ticks and halts, and returns what the test says.
type probe struct {
	result       bt.Status
	ticks, halts int
}

func (p *probe) Tick(*bt.Node) bt.Status {
	p.ticks++
	return p.result
}

func (p *probe) Halt(*bt.Node) { p.halts++ }

// rig is a Lyrical tree in which <A/> to <D/> are probes that succeed and <Busy/> is one that runs.
type rig struct {
	*nodetest.Rig
	t                *testing.T
	a, b, c, d, busy *probe
}

func newRig(t *testing.T) *rig { return newRigOn(t, msgs.Lyrical) }

func newRigOn(t *testing.T, distro msgs.Distro) *rig {
	r := &rig{Rig: nodetest.NewOn(t, distro), t: t}
	add := func(id string, result bt.Status) *probe {
		p := &probe{result: result}
		bt.Register(r.Nodes, bt.Spec{ID: id, Kind: bt.Action}, func() *probe { return p })
		return p
	}
	r.a, r.b, r.c, r.d, r.busy = add("A", S), add("B", S), add("C", S), add("D", S), add("Busy", R)
	bt.Register(r.Nodes, bt.Spec{ID: "Hold", Kind: bt.Control}, func() bt.TickFunc {
		return func(n *bt.Node) bt.Status {
			n.Child(0).Tick()
			return R
		}
	})
	return r
}

func load(t *testing.T, element string) *rig {
	r := newRig(t)
	r.Load(element)
	return r
}

// hold loads a node under a parent that never resets it; see next.
func hold(t *testing.T, element string) *rig { return load(t, "<Hold>"+element+"</Hold>") }

// next ticks a tree from hold, and returns the held node's status.
func (r *rig) next() bt.Status {
	r.Tick()
	return r.Tree.Root().Child(0).Status()
}

func (r *rig) after(wait time.Duration) bt.Status {
	r.Advance(wait)
	return r.next()
}

func (r *rig) restart() { require.NoError(r.t, r.Tree.Restart()) }

func (r *rig) set(key string, value any) { nodetest.Set(r.Rig, key, value) }

func (r *rig) text(key string) string { return r.Tree.Blackboard().Entry(key).Text() }

func (r *rig) path(key string) []float64 { return xs(nodetest.Get[*msgs.Path](r.Rig, key).Poses) }

func (r *rig) goals(key string) []float64 { return xs(nodetest.Get[msgs.Goals](r.Rig, key).Goals) }

func (r *rig) odometry() func(speed float64) {
	r.Tick() // which subscribes
	publish := nodetest.Publisher(r.Rig, msgs.OdometryMsg, "odom", ros.DefaultQoS)
	return func(speed float64) {
		message := msgs.Odometry{Header: msgs.Header{Stamp: r.Peer.Now()}}
		message.Twist.Twist.Linear.X = speed
		publish(message)
	}
}

var onMap = msgs.Header{FrameID: "map"}

func at(x float64) msgs.PoseStamped {
	return msgs.PoseStamped{Header: onMap, Pose: msgs.Pose2D(x, 0, 0)}
}

func poses(xs ...float64) (list []msgs.PoseStamped) {
	for _, x := range xs {
		list = append(list, at(x))
	}
	return list
}

func line(xs ...float64) *msgs.Path { return &msgs.Path{Header: onMap, Poses: poses(xs...)} }

func goals(xs ...float64) msgs.Goals { return msgs.Goals{Header: onMap, Goals: poses(xs...)} }

func xs(poses []msgs.PoseStamped) (list []float64) {
	for _, pose := range poses {
		list = append(list, pose.Pose.Position.X)
	}
	return list
}

// pose is at as a literal.
func pose(x float64) string { return fmt.Sprintf("0;map;%v;0;0;0;0;0;1", x) }
