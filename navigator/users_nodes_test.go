package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/kit"
	"btnav/internal/grid"
	"btnav/msgs"
)

type longSpin struct {
	kit.Action[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
}

func newLongSpin() longSpin {
	return longSpin{kit.NewAction(msgs.SpinAction, kit.Traits{Server: "spin", Moves: true})}
}

func (*longSpin) Request(goal *msgs.SpinGoal) error {
	goal.TargetYaw = 100
	return nil
}

type ownHalt struct{ longSpin }

func (*ownHalt) Halt(*bt.Node) {}

// givesUp finishes while its goal runs.
type givesUp struct {
	longSpin
	ticks int
}

func (g *givesUp) Tick(n *bt.Node) bt.Status {
	if g.ticks++; g.ticks > 100 {
		return bt.Failure
	}
	return g.longSpin.Tick(n)
}

// walksAway is a decorator that finishes without halting its child.
type walksAway struct{ ticks int }

func (w *walksAway) Tick(n *bt.Node) bt.Status {
	if w.ticks++; w.ticks > 100 {
		return bt.Failure
	}
	return n.Child(0).Tick()
}

type ownAttach struct{ longSpin }

func (*ownAttach) Attach(*kit.Env, *bt.Node) error { return nil }

// slowCopy reads its input as it starts, and writes it a second later.
type slowCopy struct {
	From bt.In[msgs.PoseStamped]  `port:"from"`
	To   bt.Out[msgs.PoseStamped] `port:"to"`

	pose msgs.PoseStamped
	due  time.Duration
}

func (s *slowCopy) Tick(n *bt.Node) bt.Status {
	if n.Fresh() {
		s.pose, s.due = s.From.Or(msgs.PoseStamped{}), n.Now()+time.Second
	}
	if n.Now() < s.due {
		return bt.Running
	}
	s.To.Set(s.pose)
	return bt.Success
}

func rigWithUsersNodes(t *testing.T) *rig {
	r, nodes := newRig(t, section()), btnodes.NewRegistry()
	bt.Register(nodes, bt.Spec{ID: "OwnHalt"}, func() *ownHalt { return &ownHalt{newLongSpin()} })
	bt.Register(nodes, bt.Spec{ID: "GivesUp"}, func() *givesUp { return &givesUp{longSpin: newLongSpin()} })
	bt.Register(nodes, bt.Spec{ID: "OwnAttach"}, func() *ownAttach { return &ownAttach{newLongSpin()} })
	bt.Register(nodes, bt.Spec{ID: "WalksAway", Kind: bt.Decorator}, func() *walksAway { return &walksAway{} })
	bt.Register(nodes, bt.Spec{ID: "SlowCopy"}, func() *slowCopy { return &slowCopy{} })
	r.spawn(nodes)
	r.activate()
	return r
}

func TestMotionEndsWithItsNodeWhateverTheNodeDoes(t *testing.T) {
	for _, body := range []string{`<Timeout msec="1000"><OwnHalt/></Timeout>`, `<GivesUp/>`, `<WalksAway><Spin spin_dist="100"/></WalksAway>`} {
		r := rigWithUsersNodes(t)
		goal := r.send(treeFile(t, `<Fallback>`+body+`<Sleep msec="30000"/></Fallback>`))
		r.until(r.moving)
		r.bus.Run(1200 * ms)
		assert.Empty(t, r.running(), body)
		assert.False(t, goal.Done())
	}
}

func TestLeafThatWasNotAttachedIsALoadError(t *testing.T) {
	r := rigWithUsersNodes(t)
	assert.Contains(t, r.aborts(r.send(treeFile(t, `<OwnAttach/>`)), time.Second), "its Attach must call")
}

func TestGoalIsTracedThroughAUsersNode(t *testing.T) {
	r := rigWithUsersNodes(t)
	tree := treeFile(t, `<Sequence><SlowCopy from="{goal}" to="{target}"/><ComputePathToPose goal="{target}" path="{path}"/><FollowPath path="{path}"/></Sequence>`)
	r.sendNearby(tree)
	r.bus.Run(500 * ms)
	r.succeeds(r.send(tree))
	assert.Less(t, r.robot.Pose().Distance(grid.WarehouseGoal.Point), 0.3)
}

type (
	haltWithoutNode  struct{ longSpin }
	resultByValue    struct{ longSpin }
	replyWithoutNode struct {
		kit.Service[msgs.TriggerRequest, msgs.TriggerResponse]
	}
)

func (*haltWithoutNode) Halt()                                    {}
func (*resultByValue) Succeeded(msgs.SpinResult) bt.Status        { return bt.Success }
func (*replyWithoutNode) Replied(*msgs.TriggerResponse) bt.Status { return bt.Success }

func TestHookWithTheWrongSignatureIsRefused(t *testing.T) {
	for want, node := range map[string]bt.Behavior{
		"Halt would never be called: it must be a func(*bt.Node)":                                     &haltWithoutNode{},
		"Succeeded would never be called: it must be a func(*msgs.SpinResult) bt.Status":              &resultByValue{},
		"Replied would never be called: it must be a func(*bt.Node, *msgs.TriggerResponse) bt.Status": &replyWithoutNode{},
	} {
		assert.PanicsWithValue(t, "bt: Mine: its method "+want, func() {
			bt.Register(bt.NewRegistry(), bt.Spec{ID: "Mine"}, func() bt.Behavior { return node })
		})
	}
}
