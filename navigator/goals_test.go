package navigator

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

func TestFeedbackFollowsTheDrive(t *testing.T) {
	r := activeRig(t)
	goal := r.send("")
	r.bus.Run(5 * time.Second)
	r.client.DrainFeedback()
	early := goal.Feedback
	r.bus.Run(10 * time.Second)
	r.client.DrainFeedback()
	late := goal.Feedback

	assert.InDelta(t, 15, late.NavigationTime.Seconds(), 0.11)
	assert.InDelta(t, 5, early.DistanceRemaining-late.DistanceRemaining, 1, "10 s at up to 0.5 m/s")
	assert.InDelta(t, r.robot.Pose().X, late.CurrentPose.Pose.Position.X, 0.07)
	assert.InEpsilon(t, float64(late.DistanceRemaining)/r.robot.Velocity().Speed, late.EstimatedTimeRemaining.Seconds(), 0.2)
	assert.Equal(t, ros.GoalSucceeded, r.finish(goal))
	assert.Zero(t, goal.Result.ErrorCode)
}

func TestGoalPoseTopicStartsAGoal(t *testing.T) {
	r := activeRig(t)
	publisher, err := ros.NewPublisher(r.user, msgs.PoseStampedMsg, "goal_pose", ros.DefaultQoS)
	require.NoError(t, err)
	r.until(publisher.Matched)
	publisher.Publish(new(onMap(grid.WarehouseGoal)))
	r.until(func() bool { return r.robot.Pose().Distance(grid.WarehouseGoal.Point) < 0.3 })
}

func TestGoalInTheRobotsFrameIsConvertedOnce(t *testing.T) {
	r := activeRig(t)
	ahead := msgs.PoseStamped{Header: msgs.Header{FrameID: "base_link"}, Pose: msgs.Pose2D(1.5, 0, 0)}
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.sendTo(ahead, "")))
	assert.Less(t, r.robot.Pose().Distance(grid.WarehouseStart.Ahead(1.5)), 0.3)
}

func TestBadGoalLeavesTheRunningOneAlone(t *testing.T) {
	r := activeRig(t)
	running := r.send("")
	r.bus.Run(time.Second)
	nowhere, unframed := onMap(grid.WarehouseStart), onMap(grid.WarehouseStart)
	nowhere.Header.FrameID, unframed.Header.FrameID = "moon", ""
	for reason, goal := range map[string]*sentGoal{
		"NaN":          r.sendTo(onMap(grid.At(math.NaN(), 0, 0)), ""),
		`"moon"`:       r.sendTo(nowhere, ""),
		"no frame":     r.sendTo(unframed, ""),
		"another tree": r.send(treeFile(t, planOnce)),
	} {
		assert.Equal(t, ros.GoalAborted, r.finish(goal))
		assert.Contains(t, goal.Result.ErrorMsg, reason)
	}
	assert.Equal(t, ros.GoalSucceeded, r.finish(running))
}

func TestReplacementNeverSucceedsOnTheOldPath(t *testing.T) {
	for name, body := range map[string]string{
		"while following": planOnce,
		"after arriving":  `<Sequence>` + planOnce + `<Sleep msec="60000"/></Sequence>`,
	} {
		t.Run(name, func(t *testing.T) {
			r := activeRig(t)
			tree := treeFile(t, body)
			first := r.sendTo(onMap(grid.Pose{Point: grid.WarehouseStart.Ahead(1.5)}), tree)
			r.bus.Run(time.Second)
			if body != planOnce {
				r.until(func() bool { return !r.moving() })
				r.bus.Run(time.Second)
			}
			second := r.send(tree)
			assert.Equal(t, ros.GoalSucceeded, r.finish(second))
			assert.Equal(t, ros.GoalAborted, first.Status)
			assert.Less(t, r.robot.Pose().Distance(grid.WarehouseGoal.Point), 0.3)
		})
	}
}

func TestOnlyAuthorsKeysOutliveAGoal(t *testing.T) {
	r := activeRig(t)
	planner := treeFile(t, `<Sequence><Script code="visits:=1"/><ComputePathToPose goal="{goal}" path="{path}"/></Sequence>`)
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(planner)))
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send(treeFile(t, `<ScriptCondition code="visits==1"/>`))))

	follower := r.send(treeFile(t, `<FollowPath path="{path}"/>`))
	assert.Equal(t, ros.GoalAborted, r.finish(follower))
	assert.Contains(t, follower.Result.ErrorMsg, "{path}")
	assert.Empty(t, r.callsTo("follow_path", 0))
}

func TestGoalsFollowTheLifecycle(t *testing.T) {
	r := newRig(t, section())
	require.NoError(t, r.trigger(lifecycle.Configure))
	r.bus.Run(time.Second)
	early := r.send("")
	r.until(early.Done)
	assert.ErrorIs(t, early.Err, ros.ErrRejected)

	require.NoError(t, r.trigger(lifecycle.Activate))
	goal := r.send("")
	r.until(r.moving)
	require.NoError(t, r.trigger(lifecycle.Deactivate))
	assert.False(t, r.moving(), "the robot stops before the transition ends")
	assert.Equal(t, ros.GoalAborted, r.finish(goal))

	require.NoError(t, r.trigger(lifecycle.Cleanup))
	r.activate()
	assert.Equal(t, ros.GoalSucceeded, r.finish(r.send("")))
}

func TestBehaviorTreeLog(t *testing.T) {
	r := activeRig(t)
	var changes []string
	_, err := ros.Subscribe(r.user, msgs.BehaviorTreeLogMsg, "behavior_tree_log", ros.DefaultQoS, ros.Prompt, func(log *msgs.BehaviorTreeLog) {
		for _, change := range log.EventLog {
			changes = append(changes, change.NodeName+" "+change.PreviousStatus+">"+change.CurrentStatus)
		}
	})
	require.NoError(t, err)
	r.finish(r.send(treeFile(t, `<Sleep name="Nap" msec="50"/>`)))
	r.bus.Run(time.Second)
	assert.Equal(t, []string{"Nap IDLE>RUNNING", "Nap RUNNING>SUCCESS", "Nap SUCCESS>IDLE"}, changes)
}

func TestPathThatEndsJustBesideTheGoalIsExtendedToIt(t *testing.T) {
	for beside, wantedEnd := range map[float64]float64{0.07: 4, 0.3: 3.7} {
		r := activeRig(t)
		r.sendTo(onMap(grid.At(4, 2, 0)), treeFile(t, fmt.Sprintf(`<Sequence>
			<ComputePathToPose goal="0;map;%v;2;0;0;0;0;1" path="{plan}"/>
			<ExtendPathToGoal input_path="{plan}" output_path="{path}"/><FollowPath path="{path}"/></Sequence>`, 4-beside)))
		r.until(r.moving)
		path := r.robot.Path()
		assert.InDelta(t, wantedEnd, path[len(path)-1].X, 0.001)
	}
}
