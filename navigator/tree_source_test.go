package navigator

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/btnodes"
	"btnav/internal/grid"
	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/ros"
)

// library makes a folder of trees, each file named like its tree.
func library(t *testing.T, trees map[string]string) string {
	dir := t.TempDir()
	for id, body := range trees {
		shelve(t, dir, id, body)
	}
	return dir
}

func shelve(t *testing.T, dir, id, body string) {
	writeFile(t, filepath.Join(dir, id+".xml"), fmt.Sprintf(`<root BTCPP_format="4"><BehaviorTree ID=%q>%s</BehaviorTree></root>`, id, body))
}

func TestTreesAreFoundByIDInTheSearchDirectories(t *testing.T) {
	first := library(t, map[string]string{"Drive": planOnce, "Custom": `<NotOurs/>`})
	second := library(t, map[string]string{"Turn": `<Spin spin_dist="0.2"/>`, "Both": `<Sequence><SubTree ID="Turn"/><SubTree ID="Drive" _autoremap="true"/></Sequence>`})
	writeFile(t, filepath.Join(first, "broken.xml"), "<root><Behav")
	r := activeRig(t, fmt.Sprintf("bt_search_directories: [%s, /no/such/folder, %s]", first, second), "default_nav_to_pose_bt_xml: Turn")

	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send("")), "an id as the default")
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(treeFile(t, `<SubTree ID="Turn"/>`))), "a file that uses a tree by id")
	assert.Empty(t, r.callsTo("follow_path", 0))
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.sendTo(onMap(grid.At(3, 3, 0)), "Both")), "an id in a goal")
	assert.Len(t, r.callsTo("spin", 0), 3)
	assert.Len(t, r.callsTo("follow_path", 0), 1)

	shelve(t, second, "Turn", `<AlwaysFailure/>`)
	assert.Equal(t, ros.GoalAborted, r.finish(r.send("Both")), "an edit applies")

	goal := r.send("Driv")
	assert.Equal(t, ros.GoalAborted, r.finish(goal))
	assert.Equal(t, msgs.NavigateToPoseFailedToLoadBehaviorTree, goal.Result.ErrorCode)
	assert.Contains(t, goal.Result.ErrorMsg, `"Drive"`, "the nearest id")
}

func TestIDWithNowhereToLookSaysSo(t *testing.T) {
	r := activeRig(t)
	goal := r.send("Patrol")
	assert.Equal(t, ros.GoalAborted, r.finish(goal))
	assert.Contains(t, goal.Result.ErrorMsg, "bt_search_directories")
}

func TestEachOfLyricalsTreesIsFoundByItsID(t *testing.T) {
	dir := sharedtest.Path(t, "nav2/lyrical/trees")
	for _, id := range []string{"FollowPoint", "NavigateToPoseWReplanningAndRecovery", "NavigateOnRouteGraphWRecovery"} {
		tree, err := TreeSource{Name: id, Directories: []string{dir}}.Load(btnodes.NewRegistry())
		require.NoError(t, err)
		assert.Equal(t, id, tree.ID())
	}
}
