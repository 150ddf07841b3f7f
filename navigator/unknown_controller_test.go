package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

func TestControllerThatRefusesASwitchIsStoppedBeforeTheResult(t *testing.T) {
	r := activeRig(t)
	selector, err := ros.NewPublisher(r.user, msgs.StringMsg, "controller_selector", ros.LatchedQoS)
	require.NoError(t, err)
	goal := r.send("")
	r.bus.Run(time.Second)
	selector.Publish(&msgs.String{Data: "Absent"})
	r.until(func() bool {
		calls := r.callsTo("follow_path", 0)
		return calls[len(calls)-1].Request["controller_id"] == "Absent"
	})
	require.NoError(t, r.robot.Fail("follow_path", msgs.FollowPathInvalidController))
	r.aborts(goal, time.Second)

	calls := r.callsTo("follow_path", 0)
	last := calls[len(calls)-1]
	assert.Equal(t, "FollowPath", last.Request["controller_id"])
	assert.Equal(t, sim.Fields{"poses": 0.0, "end": nil}, last.Request["path"])
	assert.Equal(t, sim.Aborted, last.Outcome)
	assert.Empty(t, r.running())
}
