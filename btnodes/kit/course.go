package kit

import (
	"cmp"

	"btnav/bt"
	"btnav/msgs"
)

// Course keeps a replacement goal from succeeding on its predecessor's work. A replacement does
// not halt the tree, so a tree that plans once, or plans seldom, can arrive at the wrong place.
type Course struct {
	goal, planned, reached Revision
	routed                 Revision // 0 while the tree has used no route
	offCourse              bool
	// planner made the path that follower is on; it is nil once that path has been driven.
	planner, follower *bt.Node
	target            msgs.Pose
}

// Revision counts goals; each replacement is the next one.
type Revision uint64

// Begin notes a new goal, which ends at target.
func (c *Course) Begin(target msgs.Pose) { c.goal, c.target = c.goal+1, target }

// StartOver notes that the tree begins from nothing, so all it does is for the present goal.
func (c *Course) StartOver() {
	*c = Course{goal: c.goal, planned: c.goal, reached: c.goal, target: c.target}
}

// Goal is the present goal's revision.
func (c *Course) Goal() Revision { return c.goal }

// SetRouted notes that a route was written, made for the given revision.
func (c *Course) SetRouted(revision Revision) { c.routed = revision }

// Basis is the revision that a plan begun now is for. In a tree that plans along a route, that
// is the route's.
func (c *Course) Basis() Revision { return cmp.Or(c.routed, c.goal) }

// Planned is the revision that the newest path was made for.
func (c *Course) Planned() Revision { return c.planned }

// SetPlanned notes that a path was written, made for the given revision.
func (c *Course) SetPlanned(revision Revision) { c.planned = revision }

// SetPlanner notes which node made the newest path.
func (c *Course) SetPlanner(n *bt.Node) { c.planner = n }

// SetFollower notes which node follows it.
func (c *Course) SetFollower(n *bt.Node) { c.follower = n }

// Arrive notes that the robot reached the goal of the given revision, and reports whether that
// is the present one. If not, the navigator starts the tree over.
func (c *Course) Arrive(revision Revision) bool {
	c.reached, c.offCourse, c.planner = revision, revision != c.goal, nil
	return !c.offCourse
}

// ArriveAt notes that the robot was found to be at a pose, which may be the present goal.
func (c *Course) ArriveAt(pose msgs.PoseStamped) {
	if pose.Pose == c.target {
		c.Arrive(c.goal)
	}
}

// OffCourse reports whether the robot arrived at an earlier goal.
func (c *Course) OffCourse() bool { return c.offCourse }

// Served reports whether the tree's success would be the present goal's.
func (c *Course) Served() bool { return c.reached == c.goal }
