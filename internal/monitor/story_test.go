package monitor_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	plan   = `<ComputePathToPose goal="{goal}" path="{path}" planner_id="{planner}"/>`
	follow = `<FollowPath path="{path}"/>`
	// replanning drives as Nav2's trees do, with no recovery.
	replanning = `<PipelineSequence><PlannerSelector selected_planner="{planner}" default_planner="GridBased"/>` +
		`<RateController hz="2">` + plan + `</RateController>` + follow + `</PipelineSequence>`
)

func (w *watched) timeline() string {
	var text strings.Builder
	for _, line := range w.played().Lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

func (w *watched) fail(server string, from, to time.Duration) {
	w.After(from, func() { require.NoError(w.t, w.Sim.Fail(server, 0)) })
	w.After(to, func() { require.NoError(w.t, w.Sim.Heal(server)) })
}

func TestTheStoryLeadsWithWhatEndedTheGoal(t *testing.T) {
	retried := func(node string) string {
		return `<RetryUntilSuccessful num_attempts="2"><Delay delay_msec="1000">` + node + `</Delay></RetryUntilSuccessful>`
	}
	for name, tree := range map[string]string{
		"the glitch passed a moment before": `<Sequence>` + retried(plan) + follow + `</Sequence>`,
		"its node never ran again":          `<Sequence><ForceSuccess>` + plan + `</ForceSuccess><Sleep msec="60000"/><ComputePathToPose goal="{goal}" path="{path}"/>` + follow + `</Sequence>`,
	} {
		t.Run(name, func(t *testing.T) {
			w := watch(t)
			w.fail("compute_path_to_pose", 0, 1500*time.Millisecond)
			require.NoError(t, w.Sim.Fail("follow_path", 0))
			require.True(t, w.RunUntil(2*time.Minute, w.Navigate(treeFile(t, strings.Replace(tree, "{planner}", "", 1))).Done))
			assert.Regexp(t, `^Goal: .*\nEnded: +aborted .*FollowPath.*\nFailed first: .*FollowPath.*\nGot over: .*ComputePathToPose.*\n$`, explain(t, w.saved()[0]))
		})
	}
}

func TestALossKeepsItsLengthAcrossGoals(t *testing.T) {
	w := watch(t, "survival_motion:=false")
	first := w.Navigate("")
	w.Run(time.Second)
	w.Sim.SetLocalized(false)
	w.Await(func() bool { return !w.Nav.Env().Localization.Healthy() })
	w.After(45*time.Second, func() { w.Sim.SetLocalized(true) })
	w.Run(30 * time.Second)
	first.Cancel()
	w.Run(4 * time.Second)
	w.Await(w.Navigate("").Done)
	output := explain(t, "--timeline", w.saved()[1])
	assert.Regexp(t, `lost 1 time, for 45\.\d s in all, 34\.\d s of that before this goal; it came back`, output)
	assert.Regexp(t, `Localization is back after 45\.\d s`, output)
	assert.Regexp(t, `Failed first: +at 0\.0 s, last localized near`, output)
}

func TestALossDuringAPauseIsTimedRightly(t *testing.T) {
	w := watch(t)
	w.Navigate("")
	w.Run(time.Second)
	w.Trigger("pause")
	w.Sim.SetLocalized(false)
	w.Run(10 * time.Second)
	w.Sim.SetLocalized(true)
	w.Run(5 * time.Second)
	assert.Regexp(t, `Localization is back after (7\.9|8\.\d) s`, w.timeline())
}

func TestAReplacementHasAClockOfItsOwn(t *testing.T) {
	w := watch(t)
	tree := treeFile(t, replanning)
	w.Navigate(tree)
	w.Run(3 * time.Second)
	w.fail("follow_path", 2*time.Second, time.Minute)
	w.Await(w.Navigate(tree).Done)
	facts := w.explained()
	assert.Contains(t, facts["Goal"], "replacing 1 goal")
	assert.Regexp(t, `^aborted after 2\.\d s`, facts["Ended"])
	assert.Regexp(t, `^at 2\.\d s`, facts["Failed first"])
	player := w.played()
	assert.InDelta(t, 2, player.Nodes[0].Spent(player.At).Seconds(), 0.2)
}

func TestASpinThatIsPartOfTheTaskIsNoRecovery(t *testing.T) {
	w := watch(t)
	w.Await(w.Navigate(treeFile(t, `<Sequence><Spin name="Look" spin_dist="0.2" is_recovery="false"/><Spin spin_dist="0.2"/></Sequence>`)).Done)
	assert.Equal(t, "Spin ×1", w.explained()["Tried"])
	assert.NotContains(t, w.timeline(), "Look")
}

func TestDetoursSwapsAndBrokenEditsAreTold(t *testing.T) {
	w := watch(t)
	tree := treeFile(t, replanning)
	w.Await(w.Navigate(tree).Done)
	assert.Equal(t, 2, strings.Count(w.timeline(), "\n"), "a plain drive sets off and arrives")

	w = watch(t)
	goal := w.Navigate(tree)
	w.Run(100 * time.Millisecond)
	goal.Cancel()
	require.NoError(t, os.WriteFile(tree, []byte("<root"), 0o644))
	selector, err := ros.NewPublisher(w.Client, msgs.StringMsg, "planner_selector", ros.LatchedQoS)
	require.NoError(t, err)
	w.Run(time.Second)
	w.After(1200*time.Millisecond, func() { w.Sim.AddObstacle(grid.NewBox(4.5, 2.1, 4.8, 2.9)) })
	w.After(3*time.Second, func() { selector.Publish(&msgs.String{Data: "Smac"}) })
	w.fail("follow_path", 5*time.Second, time.Minute)
	w.Await(w.Navigate(tree).Done)
	assert.Regexp(t, `An edit has broken the tree.*tree\.xml:1.*\nDetour: the new path is \d\.\d m longer.*\nThe planner is now Smac\n`, w.timeline())
	facts := w.explained()
	assert.Equal(t, "the planner to Smac at 3.0 s; the path, by 1 detour", facts["Changed"])
	assert.Contains(t, facts["Broken edit"], "tree.xml:1")
}
