package navigator

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

func TestWaypointStatusesInFeedbackAndResult(t *testing.T) {
	r := newRigOn(t, msgs.Kilted, section())
	r.activate()
	client, err := ros.NewActionClient(r.user, msgs.NavigateThroughPosesAction, throughPosesAction)
	require.NoError(t, err)
	r.until(func() bool { return client.Ready() == nil })
	send := func(places ...grid.Pose) *ros.ClientGoal[msgs.NavigateThroughPosesGoal, msgs.NavigateThroughPosesResult, msgs.NavigateThroughPosesFeedback] {
		var request msgs.NavigateThroughPosesGoal
		for _, place := range places {
			request.Poses.Goals = append(request.Poses.Goals, onMap(place))
		}
		return client.Send(&request, ros.GoalOptions{})
	}
	marks := func(statuses []msgs.WaypointStatus) (marks []uint8) {
		for _, status := range statuses {
			marks = append(marks, status.WaypointStatus)
		}
		return marks
	}
	const pending, completed, failed = msgs.WaypointPending, msgs.WaypointCompleted, msgs.WaypointFailed
	a, b := grid.At(4, 2, 0), grid.At(4, 4, 0)

	first := send(a, b, a)
	r.until(func() bool { return first.Feedback.NumberOfPosesRemaining == 2 })
	assert.Equal(t, []uint8{completed, pending, pending}, marks(first.Feedback.WaypointStatuses), "only the first visit to a pose")

	second := send(b, grid.WarehouseStart)
	r.until(second.Done)
	assert.Equal(t, []uint8{completed, failed, failed}, marks(first.Result.WaypointStatuses))
	assert.Equal(t, ros.GoalSucceeded, second.Status)
	assert.Equal(t, []uint8{completed, completed}, marks(second.Result.WaypointStatuses))
}
