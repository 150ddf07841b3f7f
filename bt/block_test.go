package bt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
)

// slow blocks once in each tick, and in each halt that may.
type slow struct{ leaf }

func (*slow) Init(n *bt.Node) error {
	n.MayBlock()
	return nil
}

func (s *slow) Tick(n *bt.Node) bt.Status {
	n.Block()
	return s.cond.Tick(n)
}

func (s *slow) Halt(n *bt.Node) {
	if n.CanBlock() {
		n.Block()
	}
	s.leaf.Halt(n)
}

func blockingTree(t *testing.T, body string) (*rig, *bt.Tree) {
	r := newRig(t)
	bt.Register(r.reg, bt.Spec{ID: "Slow"}, func() *slow { return &slow{leaf{cond{rig: r}}} })
	tree, err := bt.Load(r.reg, "tree.xml", []byte(`<root BTCPP_format="4"><BehaviorTree ID="Main">`+body+`</BehaviorTree></root>`), bt.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, tree.Halt()) })
	return r, tree
}

func tickTimes(t *testing.T, tree *bt.Tree, times int) (status bt.Status) {
	for range times {
		var err error
		status, err = tree.Tick(0)
		require.NoError(t, err)
	}
	return status
}

func TestABlockedTickGoesOnWhereItWas(t *testing.T) {
	r, tree := blockingTree(t, `<ReactiveSequence><Cond name="a"/><Slow name="b" script="SF"/><Slow name="c"/><Leaf name="d" script="R"/></ReactiveSequence>`)
	assert.Equal(t, bt.Running, tickTimes(t, tree, 4))
	assert.Equal(t, bt.Failure, tickTimes(t, tree, 1))
	assert.Equal(t, []string{"a:S", "b:S", "c:S", "d:R", "a:S", "b:F", "d:H"}, r.events)
}

func TestHaltAbandonsABlockedTick(t *testing.T) {
	r, tree := blockingTree(t, `<Parallel success_count="3"><Leaf name="a" script="R"/><Slow name="b"/><Cond name="c"/></Parallel>`)
	tickTimes(t, tree, 1)
	require.NoError(t, tree.Halt())
	assert.Equal(t, []string{"a:R", "a:H", "b:H"}, r.events)

	tickTimes(t, tree, 2)
	assert.Equal(t, []string{"a:R", "b:S", "c:S"}, r.events[3:])
}

func TestHaltAbandonsATickThatIsBlockedInAHalt(t *testing.T) {
	r, tree := blockingTree(t, `<Fallback><ReactiveSequence><Cond name="a" script="SF"/><Slow name="b" script="R"/></ReactiveSequence><Cond name="c"/></Fallback>`)
	tickTimes(t, tree, 3)
	require.NoError(t, tree.Halt())
	assert.Equal(t, []string{"a:S", "b:R", "a:F", "b:H"}, r.events)
}
