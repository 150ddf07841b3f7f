package bt_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/bt"
)

func TestHookHoldsAndForcesANode(t *testing.T) {
	var starts, halts int
	reg := bt.NewRegistry()
	bt.Register(reg, bt.Spec{ID: "Work"}, func() *twoTicks { return &twoTicks{&starts, &halts} })
	tree, err := bt.Load(reg, "tree.xml", []byte(`<root BTCPP_format="4"><BehaviorTree><Work/></BehaviorTree></root>`), bt.Options{})
	require.NoError(t, err)
	verdicts := map[bool]bt.Status{}
	tree.Root().SetHook(func(_ *bt.Node, at bt.Moment) bt.Status { return verdicts[at.After] })

	for _, step := range []struct {
		story               string
		before, after, want bt.Status
		starts, halts       int
	}{
		{"held before it starts", bt.Running, bt.Skipped, bt.Running, 0, 0},
		{"released, it starts afresh", bt.Skipped, bt.Running, bt.Running, 1, 0},
		{"held once it has finished", bt.Skipped, bt.Running, bt.Running, 1, 0},
		{"released, it gives its own result", bt.Running, bt.Skipped, bt.Success, 1, 0},
		{"a second run", bt.Skipped, bt.Skipped, bt.Running, 2, 0},
		{"a forced result halts it", bt.Failure, bt.Skipped, bt.Failure, 2, 1},
	} {
		verdicts[false], verdicts[true] = step.before, step.after
		status, err := tree.Tick(0)
		require.NoError(t, err)
		require.Equal(t, step.want, status, step.story)
		require.Equal(t, [2]int{step.starts, step.halts}, [2]int{starts, halts}, step.story)
	}
}

type twoTicks struct{ starts, halts *int }

func (w *twoTicks) Tick(n *bt.Node) bt.Status {
	if n.Fresh() {
		*w.starts++
		return bt.Running
	}
	return bt.Success
}

func (w *twoTicks) Halt(*bt.Node) { *w.halts++ }
