//go:build linux

package interop

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

// arrivalSlack is goal_reached_tol, and what AMCL may be off by.
const arrivalSlack = 0.25 + 0.2

// openFloor is a part of the depot with room on every side for any recovery.
var openFloor = grid.NewBox(-4.5, -1.8, 4.5, 1.8)

var (
	behaviors      = []string{"drive_on_heading", "spin", "backup", "wait"}
	watchedActions = append([]string{"compute_path_to_pose", "smooth_path", "follow_path"}, behaviors...)
)

// serverGoal is a goal as the real server's status topic tells it.
type serverGoal struct {
	server   string
	accepted msgs.Time
	status   ros.GoalStatus
}

// robot is a probe that watches a base and its Nav2 from outside.
type robot struct {
	*probe
	suite        *suite
	base, stack  *process
	navigatorPID string

	pose, planEnd grid.Pose
	poseHeard     bool
	speed         float64 // as commanded
	began         msgs.Time
	goals         map[msgs.UUID]serverGoal
	ran           map[string]bool // tree nodes that left IDLE
}

func (s *suite) watch(t *testing.T, namespace string) *robot {
	r := &robot{probe: s.join(t, namespace), suite: s, goals: map[msgs.UUID]serverGoal{}, ran: map[string]bool{}}
	listen(r.probe, msgs.PoseStampedMsg, "sim/true_pose", ros.DefaultQoS, func(m *msgs.PoseStamped) { r.pose, r.poseHeard = fromMessage(&m.Pose), true })
	listen(r.probe, msgs.OdometryMsg, "odom", ros.SensorQoS, func(m *msgs.Odometry) { r.speed = m.Twist.Twist.Linear.X })
	listen(r.probe, msgs.PathMsg, "plan", ros.DefaultQoS, func(m *msgs.Path) {
		if len(m.Poses) > 0 {
			r.planEnd = fromMessage(&m.Poses[len(m.Poses)-1].Pose)
		}
	})
	listen(r.probe, msgs.BehaviorTreeLogMsg, "behavior_tree_log", ros.QoS{Depth: 1000}, func(m *msgs.BehaviorTreeLog) {
		for _, change := range m.EventLog {
			r.ran[change.NodeName] = r.ran[change.NodeName] || change.CurrentStatus != "IDLE"
		}
	})
	for _, server := range watchedActions {
		listen(r.probe, msgs.GoalStatusArrayMsg, server+"/_action/status", ros.LatchedQoS, func(m *msgs.GoalStatusArray) {
			for _, goal := range m.StatusList {
				if goal.GoalInfo.Stamp > r.began {
					r.goals[goal.GoalInfo.GoalID] = serverGoal{server, goal.GoalInfo.Stamp, ros.GoalStatus(goal.Status)}
				}
			}
		})
	}
	return r
}

// begin starts a case with the robot at rest and nothing remembered.
func (r *robot) begin(t *testing.T) {
	outer := r.t
	r.t = t
	t.Cleanup(func() {
		defer func() { r.t = outer }()
		if t.Failed() {
			t.Logf("at %v, with the calls %v\n%s", r.pose, serversOf(r.calls(behaviors...)), r.stack.tail())
			if r.state() == "active" {
				call(r.probe, msgs.CancelGoalSrv, navigateAction+"/_action/cancel_goal", msgs.CancelGoalRequest{})
			}
		}
	})
	require.False(t, r.base.done(), "the simulator has died:\n%s", r.base.tail())
	r.rests()
	r.forget()
}

func (r *robot) forget() {
	r.stack.forget()
	r.began = r.Now()
	clear(r.goals)
	clear(r.ran)
}

// calls lists the goals that some servers have taken, oldest first.
func (r *robot) calls(servers ...string) []serverGoal {
	goals := slices.DeleteFunc(slices.Collect(maps.Values(r.goals)), func(g serverGoal) bool { return !slices.Contains(servers, g.server) })
	slices.SortFunc(goals, func(a, b serverGoal) int { return cmp.Compare(a.accepted, b.accepted) })
	return goals
}

func (r *robot) latest(server string) serverGoal {
	if goals := r.calls(server); len(goals) > 0 {
		return goals[len(goals)-1]
	}
	return serverGoal{}
}

func serversOf(goals []serverGoal) []string {
	names := make([]string, len(goals))
	for i, goal := range goals {
		names[i] = goal.server
	}
	return names
}

func (r *robot) untilLatest(server string, status ros.GoalStatus) {
	r.t.Helper()
	r.until("a goal of "+server+" to be "+status.String(), func() bool { return r.latest(server).status == status })
}

func (r *robot) untilDriving() {
	r.t.Helper()
	r.until("the robot to drive", func() bool { return r.speed > 0.1 && r.latest("follow_path").status == ros.GoalExecuting })
}

// rests waits until no server has a goal and the robot stands still.
func (r *robot) rests() {
	r.t.Helper()
	r.until("the robot to rest", func() bool {
		before, heard := r.pose, r.poseHeard
		r.pass(400 * time.Millisecond)
		return heard && before == r.pose && !slices.ContainsFunc(r.calls(watchedActions...), func(g serverGoal) bool { return !g.status.Final() })
	})
}

// stops checks that the robot goes no further than the velocity smoother lets it coast.
func (r *robot) stops() {
	r.t.Helper()
	from := r.pose
	r.rests()
	assert.Less(r.t, r.pose.Distance(from.Point), 0.25, "the robot drove on")
}

// ahead is a place on the open floor, straight on if there is room.
func (r *robot) ahead(distance float64) grid.Pose {
	toward := r.pose
	if openFloor.Distance(toward.Ahead(distance)) > 0 {
		toward.Yaw = r.pose.Bearing(grid.Point{X: math.Copysign(openFloor.Max.X, -r.pose.X)})
	}
	return grid.Pose{Point: toward.Ahead(distance), Yaw: toward.Yaw}
}

func (r *robot) isAt(place grid.Pose) {
	r.t.Helper()
	r.stops()
	assert.Less(r.t, r.pose.Distance(place.Point), arrivalSlack)
}

func (r *robot) arrives(goal *navigation, place grid.Pose) {
	r.t.Helper()
	r.ends(goal, ros.GoalSucceeded)
	r.isAt(place)
}

func (r *robot) drives(distance float64) {
	r.t.Helper()
	place := r.ahead(distance)
	r.arrives(r.navigate(place, ""), place)
}

func (r *robot) event(text string) {
	r.t.Helper()
	r.say("sim/event", text)
	r.untilLogged(r.base, regexp.QuoteMeta(text))
	r.base.forget()
}

// choose selects a plugin until the case ends.
func (r *robot) choose(selector, id, usual string) {
	r.say(selector, id)
	r.t.Cleanup(func() { r.say(selector, usual) })
}

func (r *robot) set(node, name string, value msgs.ParameterValue) {
	r.t.Helper()
	request := msgs.SetParametersRequest{Parameters: []msgs.Parameter{{Name: name, Value: value}}}
	require.True(r.t, call(r.probe, msgs.SetParametersSrv, node+"/set_parameters", request).Results[0].Successful)
}

// localize turns the real AMCL's transform on or off.
func (r *robot) localize(on bool) {
	r.set("amcl", "tf_broadcast", msgs.ParameterValue{Type: msgs.ParameterBool, BoolValue: on})
}

func (r *robot) loseLocalization() {
	r.localize(false)
	r.t.Cleanup(func() { r.localize(true) })
}
