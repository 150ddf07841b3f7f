package action

import (
	"cmp"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
	"btnav/ros/tf"
)

func init() {
	addAs(bt.Role{Purpose: bt.Follows}, "FollowPath", "Drives along a path, and hands the controller each new path or plugin choice. "+
		"Unlike Nav2's, it cancels the drive and fails with code 102 once the robot is lost or the path's frame is older than "+
		"transform_staleness, since a controller may drive on with the last transform. Before Lyrical, a controller that is given an unknown "+
		"plugin id in mid-drive aborts but drives on, so this node then stops it with an empty path.", func() *followPath {
		return &followPath{Action: kit.NewAction(msgs.FollowPathAction, kit.Traits{
			Server: "follow_path", Pace: kit.Streaming, Moves: true, Updates: true,
			TimeoutCode: msgs.FollowPathControllerTimedOut, UnknownCode: msgs.FollowPathUnknown,
		})}
	})
}

type followPath struct {
	kit.Action[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]
	Path              bt.In[*msgs.Path]             `port:"path" help:"The path to follow"`
	ControllerID      bt.In[string]                 `port:"controller_id" help:"The controller plugin; may be empty if there is only one"`
	GoalCheckerID     bt.In[string]                 `port:"goal_checker_id" help:"The goal checker plugin, likewise"`
	ProgressCheckerID bt.In[string]                 `port:"progress_checker_id" help:"The progress checker plugin, likewise"`
	PathHandlerID     bt.In[string]                 `port:"path_handler_id" help:"The path handler plugin, likewise"`
	Tracking          bt.Out[msgs.TrackingFeedback] `port:"tracking_feedback" help:"How well the path is being held (Lyrical)"`

	asked, sent *msgs.Path
	sentFor     bt.Origin
	link        kit.Link
	// first are the plugins that this run began with, and switched says that it has named others since.
	first    plugins
	switched bool
	progress progress
}

type plugins struct{ controller, goalChecker, progressChecker string }

func (f *followPath) plugins() plugins {
	return plugins{f.ControllerID.Or(""), f.GoalCheckerID.Or(""), f.ProgressCheckerID.Or("")}
}

func (f *followPath) Attach(env *kit.Env, n *bt.Node) error {
	err := f.Action.Attach(env, n)
	if env.Node.Distro < msgs.Lyrical {
		f.IgnoreFeedback()
	}
	return err
}

// Tick ends the drive, in any tree, when the robot's place on the path is no longer known. A
// controller may well go on with the last transform that it heard.
func (f *followPath) Tick(n *bt.Node) bt.Status {
	status := f.Action.Tick(n)
	if status != bt.Running || f.sent == nil {
		return status
	}
	chain, localization := f.link.Chain(f.Env, f.sent.Header.FrameID, f.Env.BaseFrame), f.Env.Localization
	if robot, _, ok := chain.Current(); ok {
		f.progress.update(n.Now(), robot.Pose().Position)
	}
	// Frames that we have never heard of are the controller's business.
	if !localization.Stale(chain) || chain.Age(localization.Now()) == tf.Never {
		return status
	}
	f.Halt(n)
	return f.Object(msgs.FollowPathTFError, "localization is lost: "+localization.Explain(chain))
}

// Request refuses an empty path, so that one emptied by a failed replan is no update.
func (f *followPath) Request(goal *msgs.FollowPathGoal) error {
	var r kit.Reader
	*goal = msgs.FollowPathGoal{
		Path:              kit.Path(&r, &f.Path),
		ControllerID:      f.ControllerID.Or(""),
		GoalCheckerID:     f.GoalCheckerID.Or(""),
		ProgressCheckerID: f.ProgressCheckerID.Or(""),
		PathHandlerID:     f.PathHandlerID.Or(""),
	}
	if r.Err != nil {
		return r.Err
	}
	if f.asked = f.Path.Or(nil); f.mayHideAbort(goal) {
		f.asked, goal.Path = f.sent, *f.sent
	}
	return nil
}

// mayHideAbort reports whether an update is better not sent. Humble's aborts have no code, so one
// that crosses an update looks like a preemption, and a stalled robot would be given path after
// path for ever. The longer it is stalled, the more a path must differ to be worth that.
func (f *followPath) mayHideAbort(goal *msgs.FollowPathGoal) bool {
	n := f.Node()
	stalled := n.Now() - f.progress.since - stalledAfter
	return f.Env.Node.Distro == msgs.Humble && f.progress.known && stalled > 0 && n.Origin() == f.sentFor &&
		paths.Deviation(goal.Path.Poses, f.sent.Poses) < progressRadius*stalled.Seconds()/stalledAfter.Seconds()/2
}

func (f *followPath) Started() { f.first, f.switched = f.plugins(), false }

func (f *followPath) Sending() {
	f.switched = f.switched || f.plugins() != f.first
	f.sent, f.sentFor = f.asked, f.Node().Origin()
}

func (f *followPath) Feedback(feedback *msgs.FollowPathFeedback) {
	f.Tracking.Set(feedback.TrackingFeedback)
}

func (f *followPath) Succeeded(*msgs.FollowPathResult) bt.Status {
	f.Stopped()
	return bt.Success
}

// Aborted stops a controller that may be driving with no goal. Before Lyrical it aborts an update
// that names an unknown plugin, yet goes on along the old path, and there is nothing left to
// cancel. An empty path ends that.
func (f *followPath) Aborted(*msgs.FollowPathResult) bt.Status {
	if f.switched && f.Env.Node.Distro < msgs.Lyrical {
		f.SendOff(&msgs.FollowPathGoal{ControllerID: f.first.controller, GoalCheckerID: f.first.goalChecker, ProgressCheckerID: f.first.progressChecker})
	}
	return bt.Failure
}

// Stopped drops the last tracking error, which would keep a bounds check from ever passing again.
func (f *followPath) Stopped() {
	f.Tracking.Unset()
	f.progress = progress{}
}

func (f *followPath) Restart(n *bt.Node) {
	f.Action.Restart(n)
	f.sent = nil
	f.Tracking.Unset()
}

// A robot is stalled once it has stayed within progressRadius for stalledAfter.
const (
	progressRadius = 0.5
	stalledAfter   = 4 * time.Second
)

// progress is where and when the robot last got anywhere.
type progress struct {
	known bool
	from  msgs.Point
	since time.Duration
}

func (p *progress) update(now time.Duration, robot msgs.Point) {
	if !p.known || robot.DistanceXY(p.from) > progressRadius {
		*p = progress{known: true, from: robot, since: now}
	}
}

// Impossible says why no attempt can succeed, or is "".
func (f *followPath) Impossible() string {
	return cmp.Or(unknownPlugin(f.Env, "controller", f.ControllerID.Or("")), unknownPlugin(f.Env, "goal_checker", f.GoalCheckerID.Or("")))
}
