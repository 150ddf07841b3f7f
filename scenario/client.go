package scenario

import (
	"errors"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/navigator"
	"btnav/ros"
	"btnav/sim"
)

// Goal is a navigation goal, as the client that sent it saw it.
type Goal struct {
	At, EndedAt time.Duration
	Result      sim.Outcome
	// ErrorCode and Error are the navigator's reason, even where the distro's result has no room for it.
	ErrorCode  uint16
	Error      string
	Recoveries int

	id          msgs.UUID
	concludedAt time.Duration // when the result left the navigator
	isMission   bool
	orphaned    bool // the navigator died before it sent a result
}

// client is the user's side of the navigator.
type client struct {
	world        *World
	node         *ros.Node
	toPose       *ros.ActionClient[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]
	throughPoses *ros.ActionClient[msgs.NavigateThroughPosesGoal, msgs.NavigateThroughPosesResult, msgs.NavigateThroughPosesFeedback]
	initialPose  *ros.Publisher[msgs.PoseWithCovarianceStamped]
	triggers     map[string]*ros.Client[msgs.TriggerRequest, msgs.TriggerResponse]
	keySetter    *ros.Client[msgs.SetParametersAtomicallyRequest, msgs.SetParametersAtomicallyResponse]
	publishers   map[outlet]*ros.Publisher[dynamic.Value]
	active       map[msgs.UUID]*Goal
	goals        []*Goal
	repeating    map[string]*Event // the last to publish on each topic
	cancels      []func()          // of the goals sent since the last cancel
	unanswered   int               // service calls
}

func newClient(w *World, node *ros.Node) (*client, error) {
	c := &client{world: w, node: node, publishers: map[outlet]*ros.Publisher[dynamic.Value]{}, active: map[msgs.UUID]*Goal{}, repeating: map[string]*Event{}}
	var group ros.Group
	ros.Into(&group, &c.toPose)(ros.NewActionClient(node, msgs.NavigateToPoseAction, "navigate_to_pose"))
	ros.Into(&group, &c.throughPoses)(ros.NewActionClient(node, msgs.NavigateThroughPosesAction, "navigate_through_poses"))
	ros.Into(&group, &c.initialPose)(ros.NewPublisher(node, msgs.PoseWithCovarianceStampedMsg, initialPoseTopic, ros.DefaultQoS))
	ros.Into(&group, &c.keySetter)(ros.NewClient(node, msgs.SetParametersAtomicallySrv, navigator.NodeName+"/set_blackboard"))
	c.triggers = map[string]*ros.Client[msgs.TriggerRequest, msgs.TriggerResponse]{}
	for _, name := range []string{doPause, doResume, doStartMission, doStopMission} {
		trigger, err := ros.NewClient(node, msgs.TriggerSrv, navigator.NodeName+"/"+name)
		group.Add(trigger, err)
		c.triggers[name] = trigger
	}
	return c, group.Check()
}

func (c *client) send(e *Event) error {
	header := msgs.Header{Stamp: c.world.Sim.Stamp(), FrameID: c.world.Sim.Frames().Global}
	if e.Frame != nil {
		header.FrameID = *e.Frame
	}
	stamped := func(p grid.Pose) msgs.PoseStamped {
		return msgs.PoseStamped{Header: header, Pose: msgs.Pose2D(p.X, p.Y, p.Yaw)}
	}
	switch {
	case e.Pose != nil:
		follow(c, c.toPose, &msgs.NavigateToPoseGoal{Pose: stamped(*e.Pose), BehaviorTree: e.Tree})
	case e.Poses != nil:
		request := &msgs.NavigateThroughPosesGoal{Poses: msgs.Goals{Header: header}, BehaviorTree: e.Tree}
		for _, pose := range e.Poses {
			request.Poses.Goals = append(request.Poses.Goals, stamped(pose))
		}
		follow(c, c.throughPoses, request)
	default:
		return errWhichPose
	}
	return nil
}

// sendInitialPose does what an operator does in RViz.
func (c *client) sendInitialPose(p grid.Pose) {
	message := msgs.PoseWithCovarianceStamped{Header: msgs.Header{Stamp: c.world.Sim.Stamp(), FrameID: c.world.Sim.Frames().Global}}
	message.Pose.Pose = msgs.Pose2D(p.X, p.Y, p.Yaw)
	c.initialPose.Publish(&message)
}

func follow[G, R, F any](c *client, action *ros.ActionClient[G, R, F], request *G) {
	goal := &Goal{At: c.world.Now(), Result: sim.Running}
	var sent *ros.ClientGoal[G, R, F]
	check := func() {
		if sent == nil || !sent.Done() || goal.Result != sim.Running {
			return
		}
		goal.EndedAt, goal.Result = c.world.Now(), sim.Outcome(sent.Status.String())
		if sent.Err != nil {
			goal.Result, goal.Error = sim.Rejected, sent.Err.Error()
			if sent.Accepted() {
				goal.Result = sim.Aborted
			}
		}
		delete(c.active, goal.id)
		c.world.quietSince = goal.EndedAt
	}
	sent = action.Send(request, ros.GoalOptions{Changed: check})
	goal.id, c.cancels = sent.ID, append(c.cancels, sent.Cancel)
	c.goals, c.active[goal.id] = append(c.goals, goal), goal
	check()
}

// watchMission counts a run of the standalone mission, which no client sent, among the goals.
func (c *client) watchMission(id msgs.UUID) {
	goal := &Goal{At: c.world.Now(), Result: sim.Running, id: id, isMission: true}
	c.goals, c.active[id] = append(c.goals, goal), goal
}

func (c *client) concluded(id msgs.UUID, outcome navigator.Outcome) {
	if goal := c.active[id]; goal != nil {
		goal.ErrorCode, goal.Error, goal.Recoveries = outcome.ErrorCode, outcome.Error, outcome.Recoveries
		goal.concludedAt = c.world.Now()
		if goal.isMission {
			goal.EndedAt, goal.Result, c.world.quietSince = goal.concludedAt, sim.Outcome(outcome.Status.String()), goal.concludedAt
			delete(c.active, id)
		}
	}
}

func (c *client) cancel() {
	for _, cancel := range c.cancels {
		cancel()
	}
	c.cancels = nil
}

func (c *client) trigger(name string) error {
	if c.triggers[name].Ready() != nil && (name == doStartMission || name == doStopMission) {
		return errors.New("there is no mission; set mission_tree under params")
	}
	c.unanswered++
	_, err := c.triggers[name].Call(&msgs.TriggerRequest{}, func(answer *msgs.TriggerResponse, err error) {
		c.unanswered--
		if err == nil && !answer.Success {
			c.node.Log.Warn(name + " was refused: " + answer.Message)
		}
	})
	return err
}
