package navigator

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/grid"
	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/ros"
)

// everyPeriod makes the navigator tick at each bt_loop_duration, whatever its tree waits for.
const everyPeriod = "feedback_rate: 100.0"

func ticksInASecond(r *rig, tree string) (ticks int) {
	r.send(tree)
	r.bus.Run(2 * time.Second)
	r.nav.Observe(func(e Event) {
		if e.Kind == Ticked {
			ticks++
		}
	})
	r.bus.Run(time.Second)
	return ticks
}

func TestTreeIsTickedOnlyAsOftenAsItsNodesNeed(t *testing.T) {
	for _, c := range []struct {
		name, guard string
		ticks       int
	}{
		{"nodes that wait", `<InitialPoseReceived/>`, 20},
		{"a user's node", `<Mine/>`, 100},
		{"a user's node that says it waits", `<MineThatWaits/>`, 20},
		{"a script, which may count", `<Script code="n := 1"/>`, 100},
		{"a guard on a topic", `<ForceSuccess><CheckTopic topic="stop" type="std_msgs/msg/Bool" equals="false"/></ForceSuccess>`, 100},
	} {
		t.Run(c.name, func(t *testing.T) {
			registry := btnodes.NewRegistry()
			for id, waits := range map[string]bool{"Mine": false, "MineThatWaits": true} {
				bt.Register(registry, bt.Spec{ID: id, Kind: bt.Condition, Waits: waits}, func() bt.TickFunc {
					return func(*bt.Node) bt.Status { return bt.Success }
				})
			}
			r := newRig(t, section())
			r.spawn(registry)
			r.activate()
			assert.Equal(t, c.ticks, ticksInASecond(r, treeFile(t, `<ReactiveSequence>`+c.guard+`<Sleep msec="10000"/></ReactiveSequence>`)))
		})
	}
}

func TestTimersEndOnTimeBetweenTheFewerTicks(t *testing.T) {
	r := activeRig(t)
	r.finish(r.send(treeFile(t, `<Sequence><Wait wait_duration="0.1"/><Sleep msec="1020"/><Wait wait_duration="0.1"/></Sequence>`)))
	waits := r.callsTo("wait", 0)
	require.Len(t, waits, 2)
	assert.InDelta(t, 1.020, (waits[1].At - waits[0].EndedAt).Seconds(), 0.0125)
}

func TestFewerTicksChangeNoCallOfNav2sTrees(t *testing.T) {
	for _, distro := range []msgs.Distro{msgs.Humble, msgs.Jazzy, msgs.Kilted, msgs.Lyrical} {
		trees, err := filepath.Glob(sharedtest.Path(t, "nav2/"+distro.String()+"/trees") + "/*.xml")
		require.NoError(t, err)
		require.NotEmpty(t, trees)
		for _, tree := range trees {
			if name := filepath.Base(tree); strings.Contains(name, "through_poses") || strings.Contains(name, "route") || name == "nav2_tree_nodes.xml" {
				continue // no trees for this kind of goal
			}
			t.Run(distro.String()+"/"+filepath.Base(tree), func(t *testing.T) {
				calls := func(settings ...string) (all []string) {
					r := newRigOn(t, distro, section(settings...))
					r.activate()
					r.bus.RunUntil(8*time.Second, r.send(tree).Done)
					for _, call := range r.calls {
						all = append(all, fmt.Sprint(call.At, " ", call.Server))
					}
					return all
				}
				often := calls(everyPeriod)
				require.NotEmpty(t, often)
				assert.Equal(t, often, calls())
			})
		}
	}
}

func TestFeedbackGoesOutAtItsRate(t *testing.T) {
	for setting, want := range map[string]int{"bt_loop_duration: 10": 10, everyPeriod: 100, "feedback_rate: 2.0": 2, "bt_loop_duration: 200": 5} {
		r := activeRig(t, setting)
		goal := r.client.Send(&msgs.NavigateToPoseGoal{Pose: onMap(grid.WarehouseGoal)}, ros.GoalOptions{})
		r.bus.Run(2*time.Second + time.Millisecond)
		r.client.DrainFeedback()
		before := goal.Feedbacks
		for range 100 {
			r.bus.Run(10 * time.Millisecond)
			r.client.DrainFeedback()
		}
		assert.Equal(t, want, goal.Feedbacks-before, setting)
	}
}
