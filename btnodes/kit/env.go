// Package kit is what the author of a navigation node needs: the action leaf and the service leaf,
// readers for ports, and a view of the robot.
package kit

import (
	"time"

	"btnav/bt"
	"btnav/internal/cause"
	"btnav/internal/course"
	"btnav/internal/endpoints"
	"btnav/internal/robot"
	"btnav/internal/supervisor"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// Settings are the parameters that nodes fall back on. They change only between goals.
type Settings struct {
	robot.Settings
	GoalTolerance float64
	Servers       Servers
	// ServerTimeout bounds the wait for a server to appear, acknowledge, reply or stop.
	ServerTimeout time.Duration
	// ResultTimeout bounds the wait for a result from a server that gives no feedback.
	ResultTimeout time.Duration
}

// Env is what nodes see of the world outside the tree. It belongs to the ROS node's goroutine.
type Env struct {
	Node   *ros.Node
	Params *params.Store
	Settings
	Localization *robot.Localization
	Odometry     *robot.Odometry

	core *Core
	// comparands are scratch space for comparing two goals.
	comparands [2]msgs.Encoder
}

// Core is the part of the navigator that the leaves work through. Nodes never see it.
type Core struct {
	Supervisor *supervisor.Supervisor
	Endpoints  *endpoints.Pool
	Failures   *cause.Tracker
	Course     course.Course
	// Recoveries is the blackboard's number_recoveries.
	Recoveries bt.Slot[int]
	Ticks      uint64
	Wake       func()
}

// NewEnv is for the navigator. Tests get an Env from package nodetest.
func NewEnv(core *Core) *Env { return &Env{core: core} }

// Wake asks for a tick without waiting for the next period.
func (e *Env) Wake() { e.core.Wake() }

// CountRecovery adds one to the recoveries that feedback reports.
func (e *Env) CountRecovery() {
	count, _ := e.core.Recoveries.Get()
	e.core.Recoveries.Set(count + 1)
}

// Goal numbers the navigation goal; each replacement has the next number.
func (e *Env) Goal() bt.Origin { return e.core.Course.Goal() }

// Serves reports whether a value of that origin may be meant for the present goal.
func (e *Env) Serves(origin bt.Origin) bool { return e.core.Course.Serves(origin) }

// WhyFailed is why a branch last failed. Its Node is nil if the branch has not, for this goal.
func (e *Env) WhyFailed(branch *bt.Node) Failure { return e.core.Failures.Lead(branch) }

// RoundTrip is how long the last planner or smoother took to accept a goal.
func (e *Env) RoundTrip() time.Duration { return e.core.Supervisor.RoundTrip() }

// Ticks counts the ticks that are over.
func (e *Env) Ticks() uint64 { return e.core.Ticks }

// Motion reports whether a node is moving the robot, and whether one that is no recovery is.
func (e *Env) Motion() (moving, onTask bool) { return e.core.Supervisor.Motion() }

func (e *Env) steady() time.Duration { return e.core.Supervisor.Now() }

// timeout is the bound for one node's waits: its server_timeout port can only raise it.
func (e *Env) timeout(milliseconds uint32) time.Duration {
	return max(e.ServerTimeout, time.Duration(milliseconds)*time.Millisecond)
}

// Shared returns the T opened under this name, opening it on first use. All nodes of all trees
// share it until the navigator is cleaned up, so reloading a tree opens nothing new. If it has a
// method Drain, that is called before each tick, and a few times a second with no goal.
func Shared[T ros.Closer](e *Env, name string, open func() (T, error)) (T, error) {
	return endpoints.Share(e.core.Endpoints, name, open)
}

// Attacher is a node that needs the Env. Attach runs once, after loading and before any tick.
type Attacher interface {
	Attach(env *Env, n *bt.Node) error
}

// Failure says why a node failed.
type Failure = cause.Failure

// Explainer is a node that may fail at every tick, and so says why only when asked.
type Explainer = cause.Explainer
