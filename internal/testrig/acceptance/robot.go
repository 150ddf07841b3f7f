package acceptance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/tf"
)

const (
	samplePeriod = 50 * time.Millisecond
	// Below these a robot stands still, in m/s and rad/s.
	stillSpeed, stillTurn = 0.01, 0.05
)

var (
	errSilent      = errors.New("odometry has stopped")
	errInterrupted = errors.New("interrupted")
)

type (
	navigateClient = ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
	sentGoal       = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
)

// robot is the stack as seen from outside. Its time is that of its odometry stamps, so a slow
// simulation needs no setting and changes no verdict.
type robot struct {
	Course
	ctx       context.Context
	node      *ros.Node
	endpoints ros.Group
	sampler   *ros.Timer

	navigate                            *navigateClient
	plannerSelector, controllerSelector *ros.Publisher[msgs.String]
	localizer                           *ros.Client[msgs.SetParametersRequest, msgs.SetParametersResponse]
	transforms                          *tf.Listener
	pose                                *tf.Chain
	odometryFeed, planFeed              *ros.Subscription

	odometry    msgs.Odometry
	heardAt     time.Duration // by the machine's clock
	movedAt     msgs.Time
	travelled   float64 // m since the start
	topSpeed    float64 // m/s since a check last zeroed it
	planSpacing float64 // m between the poses of the latest plan
	goal        *sentGoal
}

func connect(ctx context.Context, node *ros.Node, course Course) (*robot, error) {
	r := &robot{Course: course, ctx: ctx, node: node}
	group := &r.endpoints
	ros.Into(group, &r.navigate)(ros.NewActionClient(node, msgs.NavigateToPoseAction, "navigate_to_pose"))
	ros.Into(group, &r.plannerSelector)(ros.NewPublisher(node, msgs.StringMsg, "planner_selector", ros.LatchedQoS))
	ros.Into(group, &r.controllerSelector)(ros.NewPublisher(node, msgs.StringMsg, "controller_selector", ros.LatchedQoS))
	ros.Into(group, &r.localizer)(ros.NewClient(node, msgs.SetParametersSrv, course.Localizer+"/set_parameters"))
	ros.Into(group, &r.odometryFeed)(ros.Subscribe(node, msgs.OdometryMsg, course.OdomTopic, ros.SensorQoS, ros.Prompt, r.onOdometry))
	ros.Into(group, &r.planFeed)(ros.Subscribe(node, msgs.PathMsg, "plan", ros.DefaultQoS, ros.Prompt, r.onPlan))
	ros.Into(group, &r.transforms)(tf.Listen(node))
	if err := group.Check(); err != nil {
		return nil, err
	}
	r.pose = r.transforms.Chain(course.GlobalFrame, course.BaseFrame)
	r.sampler = node.NewTimer(func() {
		r.transforms.Drain()
		r.navigate.DrainFeedback()
	})
	r.sampler.Every(samplePeriod)
	return r, nil
}

func (r *robot) close() {
	r.sampler.Stop()
	r.endpoints.Close()
}

func (r *robot) onOdometry(message *msgs.Odometry) {
	if message.Header.Stamp == r.now() {
		return // a paused simulation that repeats itself is silent too
	}
	if r.now() != 0 {
		r.travelled += r.odometry.Pose.Pose.Position.DistanceXY(message.Pose.Pose.Position)
	}
	r.odometry, r.heardAt = *message, r.node.Steady()
	twist := message.Twist.Twist
	speed := math.Hypot(twist.Linear.X, twist.Linear.Y)
	r.topSpeed = max(r.topSpeed, speed)
	if speed > stillSpeed || math.Abs(twist.Angular.Z) > stillTurn {
		r.movedAt = r.now()
	}
}

func (r *robot) onPlan(plan *msgs.Path) {
	// The end of a short plan is irregular.
	const fewestPoses = 10
	if len(plan.Poses) < fewestPoses {
		return
	}
	length := 0.0
	for i := 1; i < len(plan.Poses); i++ {
		length += plan.Poses[i-1].Pose.Position.DistanceXY(plan.Poses[i].Pose.Position)
	}
	r.planSpacing = length / float64(len(plan.Poses)-1)
}

func (r *robot) now() msgs.Time { return r.odometry.Header.Stamp }

func (r *robot) stillFor() time.Duration { return r.now().Sub(r.movedAt) }

// place is where localization last put the robot, and how long ago that was.
func (r *robot) place() (at msgs.Point, age time.Duration) {
	transform, stamp, connected := r.pose.Latest()
	if !connected {
		return at, tf.Never
	}
	return transform.Pose().Position, r.now().Sub(stamp)
}

func (r *robot) localized() bool {
	_, age := r.place()
	return age < lostAfter
}

// await waits, in the robot's time, for something to happen.
func (r *robot) await(what string, happened func() bool) error {
	started := r.now()
	for !happened() {
		switch {
		case r.ctx.Err() != nil:
			return errInterrupted
		case r.node.Steady()-r.heardAt > r.Patience:
			return fmt.Errorf("%w for %v, while waiting for %s", errSilent, r.Patience, what)
		case r.now().Sub(started) > r.Within:
			return fmt.Errorf("waited %v for %s", r.Within, what)
		}
		r.node.SpinUntil(samplePeriod, happened)
	}
	return nil
}

// awaitAnswer waits in the machine's time, and even after an interrupt: putting things back relies on it.
func (r *robot) awaitAnswer(what string, answered func() bool) error {
	if !r.node.SpinUntil(r.Patience, answered) {
		return fmt.Errorf("waited %v for %s", r.Patience, what)
	}
	return nil
}

func (r *robot) awaitStack() error {
	for _, part := range []struct {
		what  string
		there func() bool
	}{
		{"odometry on " + r.OdomTopic, func() bool { return r.now() != 0 }},
		{"the action " + r.navigate.Name(), func() bool { return r.navigate.Ready() == nil }},
		{"a transform from " + r.GlobalFrame + " to " + r.BaseFrame, r.localized},
	} {
		if err := r.awaitAnswer(part.what, func() bool { return r.ctx.Err() != nil || part.there() }); err != nil {
			return err
		}
	}
	if r.ctx.Err() != nil {
		return errInterrupted
	}
	return nil
}

func (r *robot) send(to msgs.Point, yaw float64) {
	pose := msgs.PoseStamped{Header: msgs.Header{FrameID: r.GlobalFrame}, Pose: msgs.Pose2D(to.X, to.Y, yaw)}
	r.goal = r.navigate.Send(&msgs.NavigateToPoseGoal{Pose: pose}, ros.GoalOptions{AcceptWithin: r.Patience})
}

// outcome words how the goal ended.
func (r *robot) outcome() string {
	switch {
	case r.goal.Err != nil:
		return r.goal.Err.Error()
	case r.goal.Result.ErrorMsg != "":
		return fmt.Sprintf("%s, %q", r.goal.Status, r.goal.Result.ErrorMsg)
	}
	return r.goal.Status.String()
}

func (r *robot) abandonGoal() error {
	if r.goal == nil {
		return nil
	}
	r.goal.Cancel()
	return r.awaitAnswer("the navigator to confirm the cancel", r.goal.Settled)
}

// choose selects the first or the second planner and controller.
func (r *robot) choose(which int) {
	r.plannerSelector.Publish(&msgs.String{Data: r.Planners[which]})
	r.controllerSelector.Publish(&msgs.String{Data: r.Controllers[which]})
}

// ask calls a service, and waits for its answer.
func ask[Q, R any](r *robot, client *ros.Client[Q, R], request *Q) (response *R, err error) {
	if err := r.awaitAnswer("the service "+client.Name(), func() bool { return client.Ready() == nil }); err != nil {
		return nil, err
	}
	var failure error
	if _, err := client.Call(request, func(answer *R, err error) { response, failure = answer, err }); err != nil {
		return nil, err
	}
	err = r.awaitAnswer("an answer from "+client.Name(), func() bool { return response != nil || failure != nil })
	return response, errors.Join(err, failure)
}

// broadcast starts or stops the localizer's transform.
func (r *robot) broadcast(on bool) error {
	parameter := msgs.Parameter{Name: "tf_broadcast", Value: msgs.ParameterValue{Type: msgs.ParameterBool, BoolValue: on}}
	response, err := ask(r, r.localizer, &msgs.SetParametersRequest{Parameters: []msgs.Parameter{parameter}})
	if err == nil && (len(response.Results) != 1 || !response.Results[0].Successful) {
		return fmt.Errorf("%s refused to set %s", r.Localizer, parameter.Name)
	}
	return err
}

// carry has Gazebo put the robot down elsewhere. Its client is opened only now, since other stacks lack the type.
func (r *robot) carry(to msgs.Pose) error {
	client, err := ros.NewClient(r.node, msgs.SetEntityPoseSrv, r.SetPose)
	if err != nil {
		return err
	}
	defer client.Close()
	response, err := ask(r, client, &msgs.SetEntityPoseRequest{Entity: msgs.GazeboEntity{Name: r.Model, Type: msgs.GazeboEntityModel}, Pose: to})
	if err == nil && !response.Success {
		return fmt.Errorf("%s refused to move %s", r.SetPose, r.Model)
	}
	return err
}
