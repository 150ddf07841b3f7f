package action_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
)

// adopt offers a plan along X that ends at 3 m, and returns the path that is then followed.
func adopt(t *testing.T, r *nodetest.Rig, from float64) *msgs.Path {
	header := msgs.Header{FrameID: "map", Stamp: msgs.Time(time.Hour)}
	nodetest.Set(r, "plan", &msgs.Path{Header: header, Poses: []msgs.PoseStamped{
		{Header: header, Pose: msgs.Pose2D(from, 0, 0)}, {Header: header, Pose: msgs.Pose2D(3, 0, 0)},
	}})
	require.Equal(t, bt.Success, r.Tick())
	return nodetest.Get[*msgs.Path](r, "path")
}

func loadAdoptPlan(t *testing.T) *nodetest.Rig {
	r := nodetest.New(t)
	r.Load(`<AdoptPlan plan="{plan}" plan_check="passed" path="{path}" path_check="{path_check}"/>`)
	return r
}

func TestAnAdoptedPathEndsWhereTheLocalizerNowPutsIt(t *testing.T) {
	path := adopt(t, loadAdoptPlan(t), 0)
	assert.Equal(t, msgs.Header{FrameID: "map"}, path.Poses[1].Header)
}

func TestAtTheGoalPathsComeAtNav2sRate(t *testing.T) {
	r := loadAdoptPlan(t)
	first := adopt(t, r, 2.91)
	r.Advance(900 * time.Millisecond)
	assert.Same(t, first, adopt(t, r, 2.92))
	r.Advance(200 * time.Millisecond)
	assert.NotSame(t, first, adopt(t, r, 2.92))
}
