package generic_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/internal/sharedtest"
	"btnav/msgs"
)

func TestRealTreesLoadUnchangedOnceTheirNodesAreDeclared(t *testing.T) {
	for _, name := range []string{
		"marathon_ros2__navigate_w_replanning_and_recovery.xml",
		"minirys_nav2_ws__navigate_w_collaborate_and_recovery.xml",
		"openmowerros2__behavior_tree.xml",
	} {
		r, file := newRig(t), sharedtest.Path(t, "corpus/trees/"+name)
		_, err := bt.LoadFile(r.Nodes, file, bt.Options{})
		require.ErrorContains(t, err, "unknown node")

		nodes, err := generic.Declare(r.Nodes, msgs.Jazzy, "testdata/corpus_nodes.yaml")
		require.NoError(t, err)
		tree, err := bt.LoadFile(nodes, file, bt.Options{})
		require.NoError(t, err)
		for _, n := range tree.Nodes() {
			require.NoError(t, r.Env.Attach(n))
		}
	}
}
