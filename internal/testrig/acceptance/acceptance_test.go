package acceptance_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/testrig/acceptance"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
	"btnav/sim"
)

// stack is a navigator and the simulator, with what the checks need and the simulator lacks: a
// localizer with tf_broadcast, and plugins that can be told apart.
type stack struct {
	*membus.Bus
	t      *testing.T
	sim    *sim.Sim
	course acceptance.Course
	ctx    context.Context

	planner, controller string // as the servers were last asked
}

func start(t *testing.T, parameters ...string) *stack {
	s := &stack{Bus: membus.New(), t: t, course: acceptance.Sandbox, ctx: t.Context()}
	s.course.Ends = [2]msgs.Point{{X: 2, Y: 2.5}, {X: 5.5, Y: 2.5}}
	s.course.Unreachable = msgs.Point{X: 7.2, Y: 5.1} // inside a rack
	s.course.OdomTopic = "odom_by_controller"

	node := s.node("amcl")
	plans, err := ros.NewPublisher(node, msgs.PathMsg, "plan", ros.DefaultQoS)
	require.NoError(t, err)
	s.sim, err = sim.New(s.node("sim"), sim.Config{Start: grid.At(2, 2.5, 0), OnCall: func(call *sim.Call) {
		if id, ok := call.Request["controller_id"].(string); ok {
			s.controller = id
		} else if id, ok := call.Request["planner_id"].(string); ok {
			s.planner = id
			plans.Publish(straightPlan(map[string]float64{"GridBased": 0.025, "ThetaStar": 0.05}[id]))
		}
	}})
	require.NoError(t, err)
	s.relayOdometry(node)
	_, err = ros.Serve(node, msgs.SetParametersSrv, "~/set_parameters", func(request *msgs.SetParametersRequest, reply func(*msgs.SetParametersResponse)) {
		s.sim.SetLocalized(request.Parameters[0].Value.BoolValue)
		reply(&msgs.SetParametersResponse{Results: []msgs.SetParametersResult{{Successful: true}}})
	})
	require.NoError(t, err)

	s.course.CarryTo = msgs.Point{X: 3.05, Y: 8}
	_, err = ros.Serve(node, msgs.SetEntityPoseSrv, s.course.SetPose, func(request *msgs.SetEntityPoseRequest, reply func(*msgs.SetEntityPoseResponse)) {
		to := request.Pose
		reply(&msgs.SetEntityPoseResponse{Success: s.sim.Carry(grid.At(to.Position.X, to.Position.Y, to.Orientation.Yaw())) == nil})
	})
	require.NoError(t, err)

	var sources params.Sources
	for _, parameter := range parameters {
		require.NoError(t, sources.AddAssignment(parameter))
	}
	_, err = navigator.New(s.node(navigator.NodeName), navigator.Config{Params: &sources, Autostart: true})
	require.NoError(t, err)
	s.Run(time.Second)
	return s
}

func (s *stack) node(name string) *ros.Node {
	node, err := ros.NewNode(s.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: msgs.Jazzy}})
	require.NoError(s.t, err)
	return node
}

func (s *stack) relayOdometry(node *ros.Node) {
	relay, err := ros.NewPublisher(node, msgs.OdometryMsg, s.course.OdomTopic, ros.SensorQoS)
	require.NoError(s.t, err)
	_, err = ros.Subscribe(node, msgs.OdometryMsg, "odom", ros.SensorQoS, ros.Prompt, func(odometry *msgs.Odometry) {
		if s.controller == "Careful" {
			odometry.Twist.Twist.Linear.X /= 2
		}
		relay.Publish(odometry)
	})
	require.NoError(s.t, err)
}

func straightPlan(spacing float64) *msgs.Path {
	plan := msgs.Path{Poses: make([]msgs.PoseStamped, 20)}
	for i := range plan.Poses {
		plan.Poses[i].Pose = msgs.Pose2D(float64(i)*spacing, 0, 0)
	}
	return &plan
}

// accept runs the checks, and then expects the stack to be as it was found.
func (s *stack) accept(checks ...string) (passed bool, report string) {
	var out strings.Builder
	passed, err := acceptance.Run(s.ctx, s.node("accept"), s.course, checks, &out)
	require.NoError(s.t, err)
	s.Run(2 * time.Second)
	assert.True(s.t, s.sim.Localized())
	assert.Zero(s.t, s.sim.Velocity())
	return passed, out.String()
}

func TestASoundStackPassesEveryCheck(t *testing.T) {
	s := start(t)
	passed, report := s.accept(acceptance.Checks()...)
	assert.True(t, passed, report)
	assert.Equal(t, 5, strings.Count(report, "PASS"), report)
	assert.Equal(t, [2]string{"GridBased", "FollowPath"}, [2]string{s.planner, s.controller})
}

func TestEachCheckCanFail(t *testing.T) {
	for _, c := range []struct {
		check, complaint string
		parameters       []string
		spoil            func(*stack)
	}{
		{"goal", "not reached: aborted", nil, func(s *stack) { require.NoError(t, s.sim.Kill("follow_path")) }},
		{"goal", "succeeded with the robot", []string{"goal_reached_tol:=1.5"}, nil},
		{"goal", "waited 2s for the goal's result", nil, func(s *stack) { s.course.Within = 2 * time.Second }},
		{"goal", "odometry has stopped", nil, func(s *stack) { s.After(3*time.Second, func() { s.sim.SetOdometry(false) }) }},
		{"swap", "no sign of the planner", nil, func(s *stack) { s.course.Planners[1] = "GridBased" }},
		{"swap", "no sign of the controller", nil, func(s *stack) { s.course.Controllers[1] = "FollowPath" }},
		{"loss", "ended while waiting for survival motion", []string{"survival_motion:=false", "local_survival_timeout:=15.0"}, nil},
		{"loss", "interrupted", nil, func(s *stack) {
			var interrupt func()
			s.ctx, interrupt = context.WithCancel(s.ctx)
			s.After(6*time.Second, func() {
				assert.False(t, s.sim.Localized())
				interrupt()
			})
		}},
		{"carry", "ended while waiting for the localizer to be put right", []string{"check_localization:=false"}, nil},
		{"carry", "refused to move", nil, func(s *stack) { s.course.CarryTo.X = -50 }},
		{"unreachable", "more than 3 recoveries", nil, func(s *stack) { s.course.MostRecoveries = 3 }},
		{"unreachable", "not aborted: succeeded", nil, func(s *stack) { s.course.Unreachable = s.course.Ends[1] }},
	} {
		t.Run(c.complaint, func(t *testing.T) {
			s := start(t, c.parameters...)
			if c.spoil != nil {
				c.spoil(s)
			}
			passed, report := s.accept(c.check)
			assert.False(t, passed)
			assert.Regexp(t, "^FAIL  "+c.check+" .*"+c.complaint, report)
		})
	}
}

func TestAMissingPartOfTheStackIsNamed(t *testing.T) {
	s := start(t)
	s.course.BaseFrame, s.course.Patience = "chassis", 3*time.Second
	_, err := acceptance.Run(t.Context(), s.node("accept"), s.course, acceptance.Checks(), nil)
	assert.EqualError(t, err, "waited 3s for a transform from map to chassis")
}
