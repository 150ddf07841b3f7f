package navigator

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

func TestEditsApplyFromTheNextGoal(t *testing.T) {
	r := activeRig(t)
	tree := treeFile(t, `<AlwaysFailure/>`)
	assert.Equal(t, ros.GoalAborted, r.finish(r.send(tree)))

	writeTree(t, tree, `<AlwaysSuccess name="edited"/>`)
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(tree)))

	writeTree(t, tree, `<AlwaysSucces/>`)
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(tree)), "the last good version runs")
	assert.Contains(t, r.log.String(), tree+":2:")
}

func TestWarningsAreLoggedOnceAtLoad(t *testing.T) {
	r := activeRig(t)
	tree := treeFile(t, `<Inverter><TimeExpired/></Inverter>`)
	for range 2 {
		assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(tree)))
	}
	assert.Equal(t, 1, strings.Count(r.log.String(), tree+":2: TimeExpired never expires"))
}

func TestEditOfAnIncludedFileApplies(t *testing.T) {
	r := activeRig(t)
	dir := t.TempDir()
	part := writeTree(t, filepath.Join(dir, "part.xml"), `<AlwaysFailure/>`)
	tree := writeFile(t, filepath.Join(dir, "main.xml"), `<root BTCPP_format="4" main_tree_to_execute="Top">
		<include path="part.xml"/><BehaviorTree ID="Top"><SubTree ID="Main"/></BehaviorTree></root>`)
	assert.Equal(t, ros.GoalAborted, r.finish(r.send(tree)))
	writeTree(t, part, `<AlwaysSuccess name="edited"/>`)
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(tree)))
}

func TestBadTreeAbortsItsGoalOnly(t *testing.T) {
	r := activeRig(t)
	tree := treeFile(t, `<Spin spin_dst="1"/>`)
	goal := r.send(tree)
	assert.Equal(t, ros.GoalAborted, r.finish(goal))
	assert.Equal(t, msgs.NavigateToPoseFailedToLoadBehaviorTree, goal.Result.ErrorCode)
	assert.Contains(t, goal.Result.ErrorMsg, tree+":2:")
	assert.Contains(t, goal.Result.ErrorMsg, "spin_dist")
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send("")))
}

func TestBadDefaultTreeFailsActivationUntilMended(t *testing.T) {
	tree := treeFile(t, `<Sequence/>`)
	r := newRig(t, section("default_nav_to_pose_bt_xml: "+tree))
	require.NoError(t, r.trigger(lifecycle.Configure))
	assert.ErrorContains(t, r.trigger(lifecycle.Activate), tree+":2:")
	writeTree(t, tree, `<AlwaysSuccess/>`)
	assert.NoError(t, r.trigger(lifecycle.Activate))
}

func TestTreeWithTooManyServersIsRefusedAndKeepsNone(t *testing.T) {
	r := activeRig(t)
	servers := len(r.nav.Servers())
	var spins strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&spins, `<Spin server_name="spin%d"/>`, i)
	}
	goal := r.send(treeFile(t, "<Sequence>"+spins.String()+"</Sequence>"))
	assert.Equal(t, ros.GoalAborted, r.finish(goal))
	assert.Contains(t, goal.Result.ErrorMsg, "limit of 256")
	assert.Len(t, r.nav.Servers(), servers)
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send("")))
}
