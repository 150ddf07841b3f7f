package msgs_test

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
)

// capture holds bytes that real Nav2 servers sent on Cyclone DDS, by label. The interop suite
// writes them (captured.txt among the artifacts of TestOnDDS), and has the requests they answer.
type capture struct {
	*testing.T
	distro msgs.Distro
	lines  map[string]string
}

func TestBytesFromRealServers(t *testing.T) {
	files, err := filepath.Glob("testdata/captured/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txt")
		t.Run(name, func(t *testing.T) {
			c := capture{T: t, lines: map[string]string{}}
			c.distro, err = msgs.ParseDistro(name)
			require.NoError(t, err)
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			for line := range strings.Lines(string(text)) {
				label, data, _ := strings.Cut(strings.TrimSpace(line), " ")
				c.lines[label] = data
			}
			c.checkPaths()
			c.checkMotions()
			c.checkCommonTypes()
			if c.distro == msgs.Humble {
				c.checkStockNavigator()
			}
			assert.Empty(t, c.lines, "captures that nothing checks")
		})
	}
}

// golden decodes a capture, and requires that encoding gives the same bytes again.
func golden[T any](c capture, label string, kind msgs.Type[T]) (value T) {
	c.Helper()
	data, err := hex.DecodeString(c.lines[label])
	require.NoError(c, err)
	delete(c.lines, label)
	require.NoError(c, kind.Unmarshal(c.distro, data, &value), label)
	again := kind.Marshal(c.distro, &value)
	if c.distro >= msgs.Lyrical && len(data) == len(again)+4 {
		data = data[:len(again)] // its rmw_cyclonedds sends four stray bytes after a message of fixed size
	}
	padding := bytes.Repeat([]byte{0}, -len(again)&3)
	assert.Equal(c, data, append(again, padding...), label)
	return value
}

// behind decodes a message that follows a prefix of fixed size, as in an action's wrappers.
func behind[T any](c capture, label string, prefix []byte, kind msgs.Type[T]) T {
	c.Helper()
	return golden(c, label, msgs.Type[T]{
		Encode: func(e *msgs.Encoder, v *T) { e.Raw(prefix); kind.Encode(e, v) },
		Decode: func(d *msgs.Decoder, v *T) { copy(prefix, d.Raw(len(prefix))); kind.Decode(d, v) },
	})
}

func goldenResult[G, R, F any](c capture, label string, action msgs.Action[G, R, F], status int8) R {
	c.Helper()
	sent := make([]byte, 1)
	result := behind(c, label+"/_action/get_result", sent, action.Result)
	assert.Equal(c, status, int8(sent[0]), label)
	return result
}

func goldenFeedback[G, R, F any](c capture, label string, action msgs.Action[G, R, F]) F {
	c.Helper()
	return behind(c, label+"/_action/feedback", make([]byte, len(msgs.UUID{})), action.Feedback)
}

func (c capture) code(want, got uint16) {
	c.Helper()
	if c.distro == msgs.Humble {
		want = 0
	}
	assert.Equal(c, want, got)
}

func (c capture) checkPaths() {
	plan := goldenResult(c, "plan:compute_path_to_pose", msgs.ComputePathToPoseAction, msgs.GoalStatusSucceeded)
	assert.Equal(c, "map", plan.Path.Header.FrameID)
	assert.Equal(c, msgs.Pose2D(0.2, 0, 0), plan.Path.Poses[len(plan.Path.Poses)-1].Pose)
	assert.Positive(c, plan.PlanningTime)
	c.code(msgs.ComputePathToPoseGoalOutsideMap,
		goldenResult(c, "plan_off_the_map:compute_path_to_pose", msgs.ComputePathToPoseAction, msgs.GoalStatusAborted).ErrorCode)

	smoothed := goldenResult(c, "smooth:smooth_path", msgs.SmoothPathAction, msgs.GoalStatusSucceeded)
	assert.True(c, smoothed.WasCompleted)
	assert.Equal(c, 0.1, smoothed.Path.Poses[1].Pose.Position.X)

	assert.True(c, golden(c, "valid:is_path_valid", msgs.IsPathValidSrv.Response).IsValid)
	assert.False(c, golden(c, "invalid:is_path_valid", msgs.IsPathValidSrv.Response).IsValid)
	golden(c, "clear:local_costmap/clear_entirely_local_costmap", msgs.ClearEntireCostmapSrv.Response)
}

func (c capture) checkMotions() {
	assert.Zero(c, goldenResult(c, "follow:follow_path", msgs.FollowPathAction, msgs.GoalStatusSucceeded).ErrorCode)
	following := goldenFeedback(c, "follow:follow_path", msgs.FollowPathAction)
	distance, speed := following.DistanceToGoal, following.Speed
	if c.distro >= msgs.Lyrical {
		tracking := following.TrackingFeedback
		distance, speed = tracking.DistanceToGoal, tracking.Speed
		assert.Equal(c, "odom", tracking.RobotPose.Header.FrameID)
		assert.InDelta(c, distance, tracking.RemainingPathLength, 0.1)
	} else { // Lyrical rejects it
		c.code(msgs.FollowPathInvalidPath, goldenResult(c, "follow_empty:follow_path", msgs.FollowPathAction, msgs.GoalStatusAborted).ErrorCode)
	}
	assert.InDelta(c, 0.25, distance, 0.11)
	assert.LessOrEqual(c, speed, float32(0.4))

	assert.Greater(c, goldenResult(c, "back_up:backup", msgs.BackUpAction, msgs.GoalStatusSucceeded).TotalElapsedTime, time.Second)
	assert.InDelta(c, 0.2, goldenFeedback(c, "back_up:backup", msgs.BackUpAction).DistanceTraveled, 0.03)
	assert.InDelta(c, 0.1, goldenFeedback(c, "drive:drive_on_heading", msgs.DriveOnHeadingAction).DistanceTraveled, 0.03)
	c.code(msgs.DriveOnHeadingInvalidInput,
		goldenResult(c, "drive_sideways:drive_on_heading", msgs.DriveOnHeadingAction, msgs.GoalStatusAborted).ErrorCode)

	late := goldenResult(c, "spin_too_slowly:spin", msgs.SpinAction, msgs.GoalStatusAborted)
	c.code(msgs.SpinTimeout, late.ErrorCode)
	assert.InDelta(c, 0.7, late.TotalElapsedTime.Seconds(), 0.2)
	assert.InDelta(c, -0.6, goldenFeedback(c, "spin_right:spin", msgs.SpinAction).AngularDistanceTraveled, 0.15)

	goldenResult(c, "wait_cancelled:wait", msgs.WaitAction, msgs.GoalStatusCanceled)
	assert.InDelta(c, 59.5, goldenFeedback(c, "wait_cancelled:wait", msgs.WaitAction).TimeLeft.Seconds(), 0.5)
	assert.Len(c, golden(c, "wait_cancelled:wait/_action/cancel_goal", msgs.CancelGoalSrv.Response).GoalsCanceling, 1)
}

func (c capture) checkCommonTypes() {
	var statuses []int8
	for _, goal := range golden(c, "spin_status", msgs.GoalStatusArrayMsg).StatusList {
		statuses = append(statuses, goal.Status)
	}
	assert.ElementsMatch(c, []int8{msgs.GoalStatusAborted, msgs.GoalStatusSucceeded}, statuses)

	link := golden(c, "amcl_tf", msgs.TFMessageMsg).Transforms[0]
	assert.Equal(c, "map odom", link.Header.FrameID+" "+link.ChildFrameID)
	assert.InDelta(c, 1, link.Transform.Rotation.W, 0.01)

	bond := golden(c, "bond", msgs.BondStatusMsg)
	assert.Equal(c, "planner_server", bond.ID)
	assert.True(c, bond.Active)
	assert.Contains(c, []float32{4, 4e9}, bond.HeartbeatTimeout, "seconds; some releases of bondcpp send nanoseconds")

	assert.Equal(c, msgs.State{ID: msgs.PrimaryStateActive, Label: "active"}, golden(c, "state", msgs.GetStateSrv.Response).CurrentState)
	values := golden(c, "parameters", msgs.GetParametersSrv.Response).Values
	planners := []string{"GridBased", "AnyAngle"}
	if c.distro >= msgs.Lyrical { // captured with the sample parameters
		planners = planners[:1]
	}
	assert.Equal(c, planners, values[0].StringArrayValue)
	assert.Equal(c, 0.5, values[1].DoubleValue)
}

func (c capture) checkStockNavigator() {
	goldenResult(c, "navigate:navigate_to_pose", msgs.NavigateToPoseAction, msgs.GoalStatusSucceeded)
	progress := goldenFeedback(c, "navigate:navigate_to_pose", msgs.NavigateToPoseAction)
	assert.InDelta(c, 3.6, progress.CurrentPose.Pose.Position.X, 0.1)
	assert.Greater(c, progress.NavigationTime, 3*time.Second)
	for _, change := range golden(c, "navigate:behavior_tree_log", msgs.BehaviorTreeLogMsg).EventLog {
		assert.Contains(c, []string{"IDLE", "RUNNING", "SUCCESS", "FAILURE"}, change.CurrentStatus)
	}
}
