package ros_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

func (r *rig) watchStatus() *[]msgs.GoalStatus {
	var latest []msgs.GoalStatus
	must(ros.Subscribe(r.node, msgs.GoalStatusArrayMsg, "spin/_action/status", ros.LatchedQoS, ros.Prompt,
		func(m *msgs.GoalStatusArray) { latest = slices.Clone(m.StatusList) }))
	return &latest
}

func (r *rig) cancel(info msgs.GoalInfo) (response *msgs.CancelGoalResponse) {
	client := must(ros.NewClient(r.node, msgs.CancelGoalSrv, "spin/_action/cancel_goal"))
	defer client.Close()
	must(client.Call(&msgs.CancelGoalRequest{GoalInfo: info}, func(answer *msgs.CancelGoalResponse, err error) { response = must(answer, err) }))
	r.await(time.Second, func() bool { return response != nil })
	return response
}

func TestCancelForms(t *testing.T) {
	// Goals 0 to 2 are running, a second apart; 3 has finished; 4 is unknown.
	const none = -1
	for name, c := range map[string]struct {
		id, stamp int
		cancelled []int
		code      int8
	}{
		"everything":              {none, none, []int{0, 1, 2}, msgs.CancelErrorNone},
		"one goal":                {1, none, []int{1}, msgs.CancelErrorNone},
		"up to a time":            {none, 1, []int{0, 1}, msgs.CancelErrorNone},
		"one goal and up to time": {2, 0, []int{0, 2}, msgs.CancelErrorNone},
		"a finished goal":         {3, none, nil, msgs.CancelErrorGoalTerminated},
		"an unknown goal":         {4, none, nil, msgs.CancelErrorUnknownGoalID},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.stopAfter = time.Hour
			listed := r.watchStatus()
			for range 4 {
				r.running()
				r.pass(time.Second)
			}
			r.served[3].Finish(ros.GoalSucceeded, msgs.SpinResult{})
			goals := append(slices.Clone(*listed), msgs.GoalStatus{GoalInfo: msgs.GoalInfo{GoalID: msgs.UUID{4}}})
			var request msgs.GoalInfo
			if c.id != none {
				request.GoalID = goals[c.id].GoalInfo.GoalID
			}
			if c.stamp != none {
				request.Stamp = goals[c.stamp].GoalInfo.Stamp
			}

			response := r.cancel(request)
			assert.Equal(t, c.code, response.ReturnCode)
			require.Len(t, response.GoalsCanceling, len(c.cancelled))
			for i, goal := range c.cancelled {
				assert.Equal(t, goals[goal].GoalInfo, response.GoalsCanceling[i])
			}
			r.pass(2 * ms)
			for i := range 3 {
				assert.Equal(t, slices.Contains(c.cancelled, i), (*listed)[i].Status == int8(ros.GoalCanceling), i)
			}
			assert.Empty(t, r.cancel(request).GoalsCanceling, "a goal is cancelled once")
		})
	}
}

func TestStatusListIsBoundedAndKeepsRunningGoals(t *testing.T) {
	r := newRig(t)
	first := r.running()
	var last *sentSpin
	for range 100 {
		last = r.running()
		r.served[len(r.served)-1].Finish(ros.GoalSucceeded, msgs.SpinResult{})
	}
	listed := r.watchStatus()
	r.pass(10 * ms)
	require.Len(t, *listed, 17)
	assert.Equal(t, first.ID, (*listed)[0].GoalInfo.GoalID)
	assert.EqualValues(t, ros.GoalExecuting, (*listed)[0].Status)
	assert.Equal(t, last.ID, (*listed)[16].GoalInfo.GoalID)
	assert.EqualValues(t, ros.GoalSucceeded, (*listed)[16].Status)
}

func TestResultsAreKeptWithinBounds(t *testing.T) {
	for name, outlive := range map[string]func(*rig) int{
		"by age":   func(r *rig) int { r.pass(16 * time.Minute); return 1 },
		"by count": func(*rig) int { return 2000 },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			fetch := func(id msgs.UUID) *ros.TrackedGoal {
				goal := r.client.Adopt(id, ros.GoalOptions{})
				r.await(time.Second, goal.Done)
				return goal
			}
			finishOne := func() {
				r.server.Submit(msgs.SpinGoal{})
				r.pass(ms)
				r.served[len(r.served)-1].Finish(ros.GoalAborted, msgs.SpinResult{})
			}
			finishOne()
			assert.Equal(t, ros.GoalAborted, fetch(r.served[0].ID).Status)
			for range outlive(r) {
				finishOne()
			}
			assert.ErrorIs(t, fetch(r.served[0].ID).Err, ros.ErrForgotten)
			assert.NoError(t, fetch(r.served[1].ID).Err)
		})
	}
}

func TestRepeatedGoalIDIsNotStartedTwice(t *testing.T) {
	r := newRig(t)
	var sent membus.Message
	r.Tap(func(m membus.Message) {
		if sent.Data == nil && m.Kind == membus.Request {
			sent, sent.Data = m, slices.Clone(m.Data)
		}
	})
	r.running()
	stranger := must(r.Dial(ros.Identity{Name: "stranger"}))
	var reply []byte
	caller := must(stranger.NewCaller(ros.Endpoint{Name: sent.Name, Type: sent.Type}, func(_ int64, data []byte) { reply = slices.Clone(data) }))
	must(caller.Call(sent.Data))
	r.pass(10 * ms)
	stranger.Dispatch()
	require.NotEmpty(t, reply)
	assert.Zero(t, reply[4], "the accepted flag")
	assert.Len(t, r.served, 1)
}

func TestClosingServerSendsItsLastResultsAndStartsNothing(t *testing.T) {
	r := newRig(t)
	listed, goal := r.watchStatus(), r.running()
	r.acceptAfter = time.Second
	undecided := r.send(ros.GoalOptions{})
	r.pass(10 * ms)
	r.served[0].Finish(ros.GoalAborted, msgs.SpinResult{})
	r.server.Close()
	r.pass(2 * time.Second)
	assert.Equal(t, ros.GoalAborted, goal.Status)
	assert.EqualValues(t, ros.GoalAborted, (*listed)[0].Status)
	assert.ErrorIs(t, undecided.Err, ros.ErrServerGone)
	assert.Len(t, r.served, 1)
}
