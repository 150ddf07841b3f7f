//go:build linux

package interop

import (
	"strconv"
	"syscall"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

// bondTimeout is the lifecycle manager's default.
const bondTimeout = 4 * time.Second

func (r *robot) manage(command uint8, state string) {
	r.t.Helper()
	request := msgs.ManageLifecycleNodesRequest{Command: command}
	require.True(r.t, call(r.probe, msgs.ManageLifecycleNodesSrv, "lifecycle_manager_navigation/manage_nodes", request).Success)
	require.Equal(r.t, state, r.state())
}

// allowReset works around Nav2 1.5.1, whose collision monitor cannot be configured a second time
// while a polygon's points are unset.
func (r *robot) allowReset() {
	if r.Distro >= msgs.Lyrical {
		r.set("collision_monitor", "FootprintApproach.points", msgs.ParameterValue{Type: msgs.ParameterString, StringValue: "[]"})
	}
}

func (r *robot) managerCommands() {
	r.allowReset()
	goal := r.navigate(r.ahead(3), "")
	r.untilDriving()
	r.manage(msgs.ManagePause, "inactive")
	r.ends(goal, ros.GoalAborted)
	r.stops()
	refused := r.navigate(r.ahead(1), "")
	r.until("the refusal", refused.Done)
	assert.ErrorIs(r.t, refused.Err, ros.ErrRejected)

	r.manage(msgs.ManageResume, "active")
	r.drives(0.7)

	r.forget()
	r.manage(msgs.ManageReset, "unconfigured")
	r.manage(msgs.ManageStartup, "active")
	r.drives(0.7)
	r.pass(bondTimeout)
	assert.Equal(r.t, "active", r.state())
	assert.NotContains(r.t, r.stack.output(), "IS DOWN")
	assert.NotContains(r.t, r.stack.output(), "looks like Nav2 for")
}

// respawn ends the navigator in mid-drive; ros2 launch and the manager bring it back.
func (r *robot) respawn() {
	r.allowReset()
	pid, err := strconv.Atoi(r.navigatorPID)
	require.NoError(r.t, err)
	goal := r.navigate(r.ahead(3), "")
	r.untilDriving()
	require.NoError(r.t, syscall.Kill(pid, syscall.SIGTERM))
	r.ends(goal, ros.GoalAborted)
	r.stops()

	r.untilLogged(r.stack, `(?s)bt_navigator IS DOWN.*`+navigationUp)
	r.forget()
	r.drives(0.7)
}
