package groot_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/testrig/robottest"
	"btnav/navigator"
	"btnav/ros"
)

func hookJSON(uid string, mode, position int, desired string) string {
	return fmt.Sprintf(`{"enabled": true, "uid": %s, "mode": %d, "position": %d, "once": false, "desired_status": %q}`, uid, mode, position, desired)
}

func unlockJSON(uid string, remove bool) string {
	return fmt.Sprintf(`{"uid": %s, "position": 0, "desired_status": "SKIPPED", "remove_when_done": %t}`, uid, remove)
}

// atBreakpoint stops a driving robot at its next replan.
func atBreakpoint(t *testing.T) (r *rig, goal *robottest.Goal, uid string) {
	r = start(t, "groot_allow_hooks:=true")
	notices := r.dial(zmq4.NewSub, r.port+1)
	require.NoError(t, notices.SetOption(zmq4.OptionSubscribe, ""))
	goal = r.Navigate("")
	r.Await(r.Moving)
	uid = r.uid("ComputePathToPose")
	r.ask('I', hookJSON(uid, 0, 0, "SKIPPED"))
	assert.JSONEq(t, "["+hookJSON(uid, 0, 0, "SKIPPED")+"]", r.ask('D'))
	r.Run(time.Second)
	r.requireStanding(goal)

	notice, err := notices.Recv()
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("\x02N\x01\x00\x00\x00"), []byte(uid)}, notice.Frames)
	return r, goal, uid
}

func (r *rig) requireStanding(goal *robottest.Goal) {
	r.t.Helper()
	require.Equal(r.t, navigator.ModePaused, r.Nav.Mode())
	require.False(r.t, r.Moving())
	require.False(r.t, goal.Done())
}

func (r *rig) requireArrival(goal *robottest.Goal) {
	r.t.Helper()
	r.Await(goal.Done)
	require.Equal(r.t, ros.GoalSucceeded, goal.Status)
	require.InDelta(r.t, 6, r.Sim.Pose().X, 0.3)
}

func TestABreakpointStopsTheRobotUntilReleased(t *testing.T) {
	for name, release := range map[string]func(r *rig, uid string){
		"unlock":      func(r *rig, uid string) { r.ask('U', unlockJSON(uid, true)) },
		"remove":      func(r *rig, uid string) { r.ask('R', unlockJSON(uid, false)) },
		"remove all":  func(r *rig, _ string) { r.ask('A') },
		"disable all": func(r *rig, _ string) { r.ask('X') },
	} {
		t.Run(name, func(t *testing.T) {
			r, goal, uid := atBreakpoint(t)
			release(r, uid)
			r.requireArrival(goal)
		})
	}
}

func TestAnUnlockedBreakpointHoldsAgainNextTime(t *testing.T) {
	r, goal, uid := atBreakpoint(t)
	r.ask('U', unlockJSON(uid, false))
	r.Await(r.Moving)
	r.Run(time.Second)
	r.requireStanding(goal)
}

func TestAVanishedClientLeavesTheRobotStanding(t *testing.T) {
	r, goal, _ := atBreakpoint(t)
	r.Run(time.Minute)
	r.requireStanding(goal)
	assert.Contains(t, r.Log.String(), "Groot2 fell silent")
	r.Trigger("resume")
	r.requireArrival(goal)
}

func TestUnlockingDoesNotEndAnOperatorsPause(t *testing.T) {
	r, goal, uid := atBreakpoint(t)
	r.Trigger("pause")
	r.ask('U', unlockJSON(uid, true))
	r.Run(time.Second)
	r.requireStanding(goal)
	r.Trigger("resume")
	r.requireArrival(goal)
}

func TestCancelWorksAtABreakpoint(t *testing.T) {
	r, goal, _ := atBreakpoint(t)
	goal.Cancel()
	r.Await(func() bool { return r.Nav.Mode() == navigator.ModeIdle })
	assert.False(t, r.Moving())
}

func TestAForcedResultCancelsTheMotion(t *testing.T) {
	r := start(t, "groot_allow_hooks:=true")
	goal := r.Navigate("")
	r.Await(r.Moving)
	r.ask('I', hookJSON(r.uid("SafeNavigate"), 1, 0, "FAILURE"))
	r.Run(time.Second)
	assert.Equal(t, ros.GoalAborted, goal.Status)
	assert.False(t, r.Moving())
}

func TestAHookAfterTheTickReplacesTheResult(t *testing.T) {
	r := start(t, "groot_allow_hooks:=true", "default_nav_to_pose_bt_xml:="+smallTree)
	r.ask('I', "["+hookJSON(r.uid("yes"), 1, 1, "FAILURE")+"]")
	goal := r.Navigate("")
	r.Run(time.Second)
	assert.Equal(t, ros.GoalAborted, goal.Status)
	assert.Contains(t, r.ask('B', "try"), "inner", "the script ran first")
	assert.Equal(t, []string{"error", "Node ID not found"}, r.exchange(header('I'), hookJSON("9", 1, 1, "FAILURE")))
}
