// Package kit is what navigation nodes are made from: the robot's surroundings (Env), and the
// action leaf and service leaf that every client node shares.
package kit

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/internal/shield"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
	"btnav/ros/tf"
)

// Settings are the parameters that nodes fall back on. They change only between goals.
type Settings struct {
	GlobalFrame, BaseFrame, LocalFrame string
	OdomTopic                          string
	OdomWindow                         time.Duration
	GoalTolerance                      float64
	// Staleness is the age at which a transform or a sensor counts as lost; 0 never does.
	Staleness          time.Duration
	RequireInitialPose bool
	// ServerTimeout bounds the wait for a server to appear, acknowledge, reply or stop.
	ServerTimeout time.Duration
	// ResultTimeout bounds the wait for a result from a server that gives no feedback.
	ResultTimeout time.Duration
}

// Env is everything outside the tree that nodes use. It belongs to the ROS node's goroutine.
type Env struct {
	Node   *ros.Node
	Params *params.Store
	Settings
	TF           *tf.Listener
	Localization Localization
	Odometry     Odometry
	Failures     Failures
	Course       Course
	// Recoveries is the blackboard's number_recoveries.
	Recoveries bt.Slot[int]

	wake    func()
	steady  time.Duration
	ticks   uint64
	shared  map[sharedKey]*sharedEntry
	opened  []*sharedEntry
	streams []Stream
	errands errands
	// comparands are scratch space for comparing two goals.
	comparands [2]msgs.Encoder
	// reclaimed has the actions that have been searched for an earlier navigator's goals.
	reclaimed map[string]bool
}

// NewEnv returns a closed Env. wake asks for a tick before the next period.
func NewEnv(node *ros.Node, store *params.Store, wake func()) *Env {
	e := &Env{Node: node, Params: store, wake: wake, shared: map[sharedKey]*sharedEntry{}, reclaimed: map[string]bool{}}
	e.Localization.env, e.Odometry.env, e.Failures.log = e, e, node.Log
	return e
}

// Open starts listening to transforms.
func (e *Env) Open(settings Settings) (err error) {
	if e.TF, err = tf.Listen(e.Node); err != nil {
		return err
	}
	e.Localization = Localization{env: e}
	e.Configure(settings)
	return nil
}

// Configure applies new settings.
func (e *Env) Configure(settings Settings) {
	if settings.OdomTopic != e.OdomTopic {
		e.Odometry.close()
	}
	e.Settings = settings
	e.Localization.bind()
}

// Close drops every endpoint, except clients that still owe a server a cancel.
func (e *Env) Close() {
	e.TF.Close()
	e.Odometry.close()
	e.Localization.sensor.close()
	e.closeShared(0)
}

// Observe takes in the streams. It precedes each tick, and runs a few times a second without one.
func (e *Env) Observe() {
	e.steady = e.Node.Steady()
	e.TF.Drain()
	for _, stream := range e.streams {
		e.Node.Guard(stream.Drain)
	}
	e.Localization.update(e.Node.Elapsed())
	e.Odometry.expire()
}

// Wake asks for a tick without waiting for the next period.
func (e *Env) Wake() { e.wake() }

// CountRecovery adds one to the recoveries that feedback reports.
func (e *Env) CountRecovery() {
	count, _ := e.Recoveries.Get()
	e.Recoveries.Set(count + 1)
}

// Attacher is a node that needs the Env. Attach runs once, after loading and before any tick.
type Attacher interface {
	Attach(env *Env, n *bt.Node) error
}

// Base gives a node that embeds it the Env.
type Base struct{ Env *Env }

// Attach implements Attacher.
func (b *Base) Attach(env *Env, _ *bt.Node) error {
	b.Env = env
	return nil
}

// Attach connects a loaded tree's nodes to this Env.
func (e *Env) Attach(tree *bt.Tree) error {
	if err := CheckDistro(tree, e.Node.Distro); err != nil {
		return err
	}
	before := len(e.opened)
	for _, n := range tree.Nodes() {
		if attacher, ok := n.Behavior().(Attacher); ok {
			if err := shield.Run(func() error { return attacher.Attach(e, n) }); err != nil {
				e.closeShared(before)
				return nodeError(n, err)
			}
		}
	}
	return nil
}

// Client is a node that calls a server.
type Client interface {
	// Interface is the ROS type that it speaks, and the distros that have that type.
	Interface() (string, msgs.Distros)
}

// CheckDistro finds a node whose interface the distro lacks.
func CheckDistro(tree *bt.Tree, distro msgs.Distro) error {
	for _, n := range tree.Nodes() {
		if client, ok := n.Behavior().(Client); ok {
			if name, distros := client.Interface(); !distros.Has(distro) {
				return nodeError(n, fmt.Errorf("ROS %s has no %s; it exists in %s", distro, name, distros))
			}
		}
	}
	return nil
}

func nodeError(n *bt.Node, err error) error {
	return &bt.Error{File: n.File(), Line: n.Line(), Msg: fmt.Sprintf("%s: %v", n.ID(), err), Err: err}
}
