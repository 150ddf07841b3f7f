// Package host runs trees of navigation nodes: it gives them their Env, and joins them to the
// supervisor, the robot and the account of failures. The navigator and nodetest share it.
package host

import (
	"fmt"
	"slices"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/cause"
	"btnav/internal/endpoints"
	"btnav/internal/robot"
	"btnav/internal/shield"
	"btnav/internal/supervisor"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// Host belongs to the ROS node's goroutine.
type Host struct {
	kit.Core
	Env   *kit.Env
	Robot *robot.Robot

	// planner made the path that follower is on; it is nil once that path has been driven.
	planner, follower *bt.Node
	// arrival is the check that found the robot at its goal in the last tick, if one did.
	arrival *bt.Node
	// finishedOn is what the localizer thought when a drive last finished, and doubted says that it
	// has been in doubt since.
	finishedOn *robot.Mark
	doubted    bool
	// optional has the servers that every loaded tree can do without.
	optional map[string]bool
}

// New returns a closed Host. wake asks for a tick before the next period.
func New(node *ros.Node, store *params.Store, wake func()) *Host {
	pool := endpoints.NewPool(node)
	h := &Host{Core: kit.Core{Supervisor: supervisor.New(node, pool, wake), Endpoints: pool, Failures: cause.NewTracker(node.Log), Wake: wake}}
	h.Env, h.optional = kit.NewEnv(&h.Core), map[string]bool{}
	h.Robot = robot.New(node, &h.Env.Settings.Settings)
	h.Env.Node, h.Env.Params, h.Env.Localization, h.Env.Odometry = node, store, &h.Robot.Localization, &h.Robot.Odometry
	h.Robot.LastPath = h.lastPath
	return h
}

func (h *Host) lastPath() *msgs.Path {
	if h.follower == nil || h.follower.Port("path") == nil || h.follower.Port("path").Entry == nil {
		return nil
	}
	value, _ := h.follower.Port("path").Entry.Value()
	path, _ := value.(*msgs.Path)
	return path
}

// Open starts listening to the robot.
func (h *Host) Open(settings kit.Settings) error {
	h.Env.Settings = settings
	return h.Robot.Open()
}

// Configure applies new settings.
func (h *Host) Configure(settings kit.Settings) {
	h.Env.Settings = settings
	h.Robot.Configure()
}

// Close drops every endpoint, except clients that still owe a server a cancel.
func (h *Host) Close() {
	h.Robot.Close()
	h.Endpoints.CloseAfter(0)
}

// Attach connects a loaded tree's nodes.
func (h *Host) Attach(tree *bt.Tree) error {
	before := h.Endpoints.Len()
	roles := make([]bt.Role, len(tree.Nodes())+1)
	for _, n := range tree.Nodes() {
		if err := shield.Run(func() error { return h.Env.Attach(n) }); err != nil {
			h.Endpoints.CloseAfter(before)
			return &bt.Error{File: n.File(), Line: n.Line(), Msg: fmt.Sprintf("%s: %v", n.ID(), err), Err: err}
		}
		roles[n.UID()] = n.Role()
		if client, ok := n.Behavior().(interface{ Server() string }); ok {
			optional, known := h.optional[client.Server()]
			h.optional[client.Server()] = cause.Tolerated(n) && (optional || !known)
		}
	}
	tree.Observe(func(n *bt.Node, _, to bt.Status) {
		h.Failures.Note(n, to)
		if role := &roles[n.UID()]; role.Is(bt.Plans | bt.Follows | bt.ChecksArrival) {
			h.note(n, role, to)
		}
	})
	return nil
}

// MissingServers says which servers the trees lack and what to do about it, or is "".
func (h *Host) MissingServers() string {
	return h.Endpoints.MissingServers(func(name string) bool { return !h.optional[name] })
}

func (h *Host) note(n *bt.Node, role *bt.Role, to bt.Status) {
	switch {
	case to == bt.Running && role.Is(bt.Plans):
		h.planner = n
	case to == bt.Running && role.Is(bt.Follows):
		h.follower = n
	case to == bt.Success && role.Is(bt.Follows):
		h.planner, h.finishedOn, h.doubted = nil, new(h.Env.Localization.Mark()), h.Env.Localization.Unproven()
	case to == bt.Success && role.Is(bt.ChecksArrival):
		h.arrival, h.finishedOn = n, nil
		h.Course.FoundAt(n.Origin())
	}
}

// StartOver makes a tree forget all but its blackboard.
func (h *Host) StartOver(tree *bt.Tree) error {
	err := tree.Restart()
	h.Course.StartOver()
	h.planner, h.follower, h.finishedOn = nil, nil, nil
	return err
}

// Observe takes in the streams. It precedes each tick, and runs a few times a second without one.
func (h *Host) Observe() {
	h.Supervisor.Observe(h.Env.Node.Steady())
	h.Endpoints.Drain()
	h.Robot.Observe()
	h.doubted = h.doubted || h.Env.Localization.Unproven() || h.Env.Localization.Wrong()
}

// Flush follows each tick that leaves the tree running.
func (h *Host) Flush() {
	h.Ticks++
	h.arrival = nil
	h.Supervisor.Flush()
}

// Rechecker is a check of arrival that can be asked again once the robot has come to rest.
type Rechecker interface{ StillThere() bool }

// Missed reports whether the robot is not where the tree, as it ended, took it to be: it has come
// to rest beyond its goal, or its last drive ended on a pose that has not held.
func (h *Host) Missed() bool {
	l, arrival := h.Env.Localization, h.arrival
	if h.arrival = nil; h.finishedOn != nil && h.doubted && (l.Wrong() || l.Revised(*h.finishedOn)) {
		return true
	}
	if arrival == nil {
		return false
	}
	check, ok := arrival.Behavior().(Rechecker)
	return ok && !check.StillThere()
}

// Resume precedes the first tick after a pause. The robot may have been moved meanwhile, so a
// path that was being followed is planned again.
func (h *Host) Resume() {
	h.Supervisor.Resume()
	if h.follower == nil || h.planner == nil || h.follower.Status() != bt.Running {
		return
	}
	// Only the lowest control above both goes back, and only as far as the planner's branch.
	planner := h.planner
	for branch := planner; branch.Parent() != nil; branch = branch.Parent() {
		if control := branch.Parent(); isBelow(h.follower, control) {
			if control.Rewind(slices.Index(control.Children(), branch)) {
				unsetPath(planner)
			}
			return
		}
	}
}

func isBelow(n, ancestor *bt.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent()
	}
	return n != nil
}

// unsetPath makes a tree that replans only when its path is invalid replan too.
func unsetPath(planner *bt.Node) {
	if port := planner.Port("path"); port != nil && port.Entry != nil {
		port.Entry.Unset()
	}
}
