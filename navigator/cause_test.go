package navigator

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
)

func TestCauseIsTheBranchThatFailed(t *testing.T) {
	const (
		spin    = `<Spin error_code_id="{spin_error_code}"/>`
		plan    = `<ComputePathToPose goal="{goal}" path="{path}"/>`
		never   = `<ScriptCondition name="LoadIsOn" code="1 == 2"/>`
		ofSpin  = `Spin \(/spin\) failed: injected failure \[code 703\]`
		ofPlan  = `ComputePathToPose \(/compute_path_to_pose\) failed: injected failure \[code 208\]`
		ofNever = `LoadIsOn failed: the condition did not hold for code="1 == 2" \(\S+tree.xml:2\)`
	)
	for _, c := range []struct {
		name, body, reason string
		code               uint16
	}{
		{"forced to succeed", `<Sequence><ForceSuccess>` + spin + `</ForceSuccess>` + never + `</Sequence>`, ofNever, msgs.NavigateToPoseUnknown},
		{"fallen back from", `<Sequence><Fallback>` + plan + `<AlwaysSuccess/></Fallback>` + spin + `</Sequence>`, ofSpin, 703},
		{"inverted", `<Sequence><Inverter>` + spin + `</Inverter>` + plan + `</Sequence>`, ofPlan, 208},
		{"only a choice", `<IfThenElse>` + plan + `<AlwaysSuccess/>` + never + `</IfThenElse>`, ofNever, msgs.NavigateToPoseUnknown},
		{"every alternative", `<Fallback>` + plan + never + `</Fallback>`, ofPlan + "; then " + ofNever, 208},
		{"its recovery too", `<RecoveryNode>` + plan + spin + `</RecoveryNode>`, ofPlan + "; then " + ofSpin, 208},
		{"out of retries", `<RecoveryNode>` + plan + `<ForceSuccess>` + spin + `</ForceSuccess></RecoveryNode>`, ofPlan, 208},
		{"out of time", `<Timeout msec="500"><Fallback>` + spin + `<Sleep msec="900"/></Fallback></Timeout>`, "Timeout failed: Fallback ran out of time", msgs.NavigateToPoseUnknown},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := activeRig(t)
			require.NoError(t, r.robot.Fail("spin", 703))
			require.NoError(t, r.robot.Fail("compute_path_to_pose", 208))
			goal := r.send(treeFile(t, c.body))
			assert.Regexp(t, "^"+c.reason+"$", r.aborts(goal, time.Second))
			assert.Equal(t, c.code, goal.Result.ErrorCode)
		})
	}
}

func TestCauseNamesTheFirstFailureOfThisGoalOnly(t *testing.T) {
	for replace, named := range map[bool]bool{false: true, true: false} {
		r := activeRig(t)
		tree := treeFile(t, `<RecoveryNode>`+planOnce+`<Sleep msec="1000"/></RecoveryNode>`)
		goal := r.drive(tree)
		require.NoError(t, r.robot.Fail("follow_path", msgs.FollowPathFailedToMakeProgress))
		require.NoError(t, r.robot.Fail("compute_path_to_pose", 208))
		if r.bus.Run(500 * ms); replace {
			goal = r.sendNearby(tree)
		}
		reason := r.aborts(goal, time.Second)
		assert.Regexp(t, "^ComputePathToPose", reason)
		assert.Equal(t, named, strings.Contains(reason, "before that, FollowPath"), reason)
	}
}
