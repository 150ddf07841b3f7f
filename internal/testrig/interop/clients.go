//go:build linux

package interop

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

//go:embed commander.py
var commanderScript string

func (r *robot) ros2(args ...string) string {
	r.t.Helper()
	output, err := r.run("ros2", args...)
	require.NoError(r.t, err, output)
	return output
}

// ask runs a ros2 command that looks at the graph. With no daemon, which would outlive the test,
// it gives discovery a fixed time, so it is tried until it has found the node.
func (p *probe) ask(command string) (output string) {
	p.t.Helper()
	p.until("ros2 to find the node", func() bool {
		output, _ = p.run("ros2", append(strings.Fields(command), "--no-daemon", "--spin-time", "2")...) // the caller judges the text
		return !strings.Contains(output, "Node not found") && !strings.Contains(output, "Unable to find node")
	})
	return output
}

func (r *robot) ros2Action() {
	place := r.ahead(0.8)
	output := r.ros2("action", "send_goal", "--feedback", "/navigate_to_pose", "nav2_msgs/action/NavigateToPose",
		fmt.Sprintf("{pose: {header: {frame_id: map}, pose: {position: {x: %.2f, y: %.2f}}}}", place.X, place.Y))
	assert.Contains(r.t, output, "distance_remaining")
	assert.Contains(r.t, output, "SUCCEEDED")
	r.isAt(place)
}

func (r *robot) ros2Tools() {
	info := r.ask("node info /bt_navigator")
	assert.Regexp(r.t, `(?s)Subscribers:.*/goal_pose: geometry_msgs/msg/PoseStamped.*Publishers:.*/bond: bond/msg/Status`, info)
	assert.Regexp(r.t, `(?s)Action Servers:.*/navigate_to_pose: .*Action Clients:.*/follow_path: `, info)

	assert.Contains(r.t, r.ask("lifecycle get /bt_navigator"), "active [3]")

	assert.Contains(r.t, r.ask("param set /bt_navigator local_survival_timeout 90.0"), "successful")
	assert.Contains(r.t, r.ask("param set /bt_navigator local_survival_timeout -1.0"), "failed")
	assert.Contains(r.t, r.ask("param describe /bt_navigator goal_reached_tol"), "Metres from the goal")
	assert.Regexp(r.t, `(?s)default_controller_id: FollowPath.*local_survival_timeout: 90.0`, r.ask("param dump /bt_navigator"))

	r.t.Cleanup(func() { r.say("controller_selector", "FollowPath") })
	r.ros2("topic", "pub", "--times", "2", "--qos-durability", "volatile", "/controller_selector", "std_msgs/msg/String", "data: "+unknownPlugin)
	goal := r.navigate(r.ahead(1), "")
	r.untilLogged(r.stack, `controller_server\]: .*`+unknownPlugin)
	r.ends(goal, ros.GoalAborted)
}

// legs are places one after the other along a line.
func (r *robot) legs(count int, length float64) []grid.Pose {
	end := r.ahead(float64(count) * length)
	places := make([]grid.Pose, count)
	for i := range places {
		places[i] = grid.Pose{Point: end.Ahead(-float64(count-1-i) * length), Yaw: end.Yaw}
	}
	return places
}

func (r *robot) simpleCommander() {
	share(r.t, "nav2_simple_commander")
	places := r.legs(3, 0.9)
	args := []string{writeFile(r.t, "commander.py", commanderScript)}
	for _, place := range places {
		args = append(args, fmt.Sprint(place.X), fmt.Sprint(place.Y))
	}
	output, err := r.run("python3", args...)
	require.NoError(r.t, err, output)
	assert.Contains(r.t, output, "goToPose SUCCEEDED after 0 recoveries")
	assert.Contains(r.t, output, "goThroughPoses SUCCEEDED after 0 recoveries")
	r.isAt(places[2])
}

func (r *robot) waypointFollower() {
	const action = "follow_waypoints"
	places := r.legs(2, 0.8)
	goal := send(r.probe, msgs.FollowWaypointsAction, action, msgs.FollowWaypointsGoal{Poses: []msgs.PoseStamped{onMap(places[0]), onMap(places[1])}})
	assert.Equal(r.t, ros.GoalSucceeded, finish(r.probe, action, goal))
	assert.Empty(r.t, goal.Result.MissedIndices)
	assert.Empty(r.t, goal.Result.MissedGoals)
	assert.Empty(r.t, goal.Result.MissedWaypoints)
	r.isAt(places[1])

	// The follower cancels with the form that names no goal.
	r.forget()
	goal = send(r.probe, msgs.FollowWaypointsAction, action, msgs.FollowWaypointsGoal{Poses: []msgs.PoseStamped{onMap(r.ahead(3))}})
	r.untilDriving()
	goal.Cancel()
	assert.Equal(r.t, ros.GoalCanceled, finish(r.probe, action, goal))
	r.untilLatest("follow_path", ros.GoalCanceled)
	r.stops()
}
